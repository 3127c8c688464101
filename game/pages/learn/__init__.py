"""The guide, the lessons, the puzzles, and the exercise that they share with the analysis."""
