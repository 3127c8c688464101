"""The game of Cassino: its rules, its matches and its pages. See docs/architecture.md."""
