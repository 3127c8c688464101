"""Log lines that keep their tracebacks and lose their secrets."""

import logging
import re
from collections.abc import Iterator

from django.conf import settings
from django.db import Error as DatabaseError

from game.engine.errors import CassinoError

HIDDEN = "[hidden]"
_SECRETS = re.compile(
    r"""
    (?: (?<=/reset/key/) | (?<=/confirm-email/) ) [^/\s]+  # a key from an emailed link
    | (?<=/other-browser/) [^/\s]+                         # a link that moves a guest
    | (?<=/alerts/stop/) [^/\s]+                           # a link that stops mail
    | (?<=/[rR]/) [^/\n]+                                  # a room's code, which may be spaced
    | (?<=/[0-9a-f]{8}-) [0-9a-f-]{27}                     # most of an id, which may invite
    | (?<=\?) [^\s=]+ = \S*                                # a query, which may hold any of these
    | \b [0-9a-f]{64} \b                                   # a match's secret or a guest's token
    | \b (?:10|[2-9TJQKA]) (?:[SHDC]\b|[♠♥♦♣])             # a card
    | (?<=from\ ip=) \S+ (?=:)                             # an address, as gunicorn gives it
    """,
    re.VERBOSE,
)
# Hiding a password as short as "django" would only point it out in every traceback.
_SHORTEST_HIDDEN = 8


class DiscreetFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        text = super().format(record)
        for error in _chain(record.exc_info[1] if record.exc_info else None):
            text = text.replace(str(error), _gist(error))
        database_password = settings.DATABASES["default"].get("PASSWORD", "")
        for secret in (settings.SECRET_KEY, settings.EMAIL_HOST_PASSWORD, database_password):
            if secret and len(secret) >= _SHORTEST_HIDDEN:
                text = text.replace(secret, HIDDEN)
        return _SECRETS.sub(HIDDEN, text)


def _gist(error: BaseException) -> str:
    if isinstance(error, CassinoError):
        # The engine's sentences describe the hand that was playing.
        return error.code
    if isinstance(error, DatabaseError) or type(error).__module__.startswith("psycopg"):
        # After its first line, PostgreSQL quotes the failing row or statement.
        return str(error).partition("\n")[0]
    return str(error)


def _chain(error: BaseException | None) -> Iterator[BaseException]:
    seen = set()
    while error is not None and id(error) not in seen:
        seen.add(id(error))
        yield error
        error = error.__cause__ or error.__context__
