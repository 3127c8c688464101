from http import HTTPStatus


class Stale(Exception):
    """The request answers a table that has since changed. Nothing was written."""


class Refused(Exception):
    """The request can't be granted, for a reason that the player should read."""

    status = HTTPStatus.CONFLICT


class TooMany(Refused):
    status = HTTPStatus.TOO_MANY_REQUESTS
