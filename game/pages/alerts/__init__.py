"""Asking to be told of a turn, and stopping that."""
