"""The admin's front page, and the backup that it offers."""
