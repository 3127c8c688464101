"""The grades of a player's choices in a finished match, and the analysis of any position."""
