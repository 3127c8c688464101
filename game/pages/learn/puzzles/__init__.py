"""Puzzles: the last-deal set, and a player's own mistakes when they come back."""
