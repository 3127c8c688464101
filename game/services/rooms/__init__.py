"""Rooms and the lobby: their members, who is there, and who sits where."""
