"""The new-match page: its form, what it remembers and what it draws."""
