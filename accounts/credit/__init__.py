"""What a match earns, the ledger, and what credit unlocks."""
