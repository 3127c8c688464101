"""What the profile and the leaderboard show."""
