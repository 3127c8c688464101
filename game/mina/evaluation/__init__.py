"""How good a position is, without looking ahead. It works on whole batches, in NumPy."""
