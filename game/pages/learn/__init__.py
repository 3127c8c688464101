"""The guide, the lessons, the puzzles, and the exercise that they share with a review's retries."""
