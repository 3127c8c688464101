"""Settings and language, for guests and users."""
