"""The last-deal puzzles, and the page that also offers a player's own mistakes."""
