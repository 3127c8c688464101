"""Replaying a match, from a record or from its rows, to see whether it is what it claims to be."""
