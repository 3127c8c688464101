"""Playing a match: the table, its moves and its score sheets."""
