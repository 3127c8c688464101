"""What Mina says of a move: hints, the review and puzzles, which all pick from its findings."""
