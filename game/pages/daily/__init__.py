"""The daily deal: today's try, its result, and practice with past days."""
