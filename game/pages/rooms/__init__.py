"""Rooms, and the lobby, which is the room that everybody may be in."""
