"""The grades of a player's choices in a finished match, and trying them again."""
