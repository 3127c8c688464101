"""Moving the site's clock."""

from datetime import datetime
from unittest import mock


def at(moment):
    """As a context manager. `moment` is in ISO format, and in UTC unless it says otherwise."""
    now = datetime.fromisoformat(moment if "+" in moment else f"{moment}+00:00")
    return mock.patch("django.utils.timezone.now", return_value=now)
