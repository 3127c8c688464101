"""The HTTP code that all pages share."""
