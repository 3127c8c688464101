"""Looking back at a match: its replay, its sharing and its fair-deal check."""
