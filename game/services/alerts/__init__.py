"""Telling a player who is away that a table needs them, by Web Push and by mail."""
