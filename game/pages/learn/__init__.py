"""The guide, the lessons, and the exercise that lessons share with a review's retries."""
