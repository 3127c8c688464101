"""A user's own pages and data."""
