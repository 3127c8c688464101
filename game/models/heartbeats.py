"""When the site was last known to be up."""

from datetime import timedelta

from django.db import models

# Servers' clocks may differ by this much. A time noted further ahead means one was set back.
CLOCK_SKEW = timedelta(minutes=1)


class Heartbeat(models.Model):
    """One row, which every running server renews. A site under plain WSGI has none."""

    noted_at = models.DateTimeField()

    def __str__(self) -> str:
        return str(self.noted_at)
