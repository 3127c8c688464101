from http import HTTPStatus

from django.utils.translation import gettext as _

from game.models import Match


class Stale(Exception):
    """The request answers a table that has since changed. Nothing was written."""


class Refused(Exception):
    """The request can't be granted, for a reason that the player should read."""

    status = HTTPStatus.CONFLICT


class Gone(Refused):
    status = HTTPStatus.NOT_FOUND


class TooMany(Refused):
    status = HTTPStatus.TOO_MANY_REQUESTS


class RatedMatchUnfinished(Refused):
    def __init__(self, match: Match) -> None:
        super().__init__(_("Finish your rated match against Mina before you start another."))
        self.match = match
