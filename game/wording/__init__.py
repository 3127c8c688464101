"""Cards, moves and refusals in the reader's language, for every page."""
