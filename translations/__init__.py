"""Keeps the catalogues in step with the source, without GNU gettext. See docs/translating.md."""
