"""The visitor's own time zone, from the cookie that `static/js/site/time_zone.js` sets.

While a view runs, `timezone.localdate()` and the `date` filter follow it.
"""

import re
from collections.abc import Callable
from datetime import tzinfo
from functools import cache
from typing import Any
from zoneinfo import ZoneInfo, available_timezones

from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from game.web.cookies import read_cookie

COOKIE = "time_zone"
# Minutes ahead of UTC, as far as any clock on Earth goes.
_OFFSETS = range(-12 * 60, 14 * 60 + 1)

_zone_names = cache(available_timezones)
# ZoneInfo itself keeps only eight zones, and would read the others from disk again.
_zone_named = cache(ZoneInfo)


def time_zone_of(request: HttpRequest) -> tzinfo | None:
    cookie = read_cookie(request, COOKIE)
    name, offset = cookie.get("name", ""), cookie.get("offset", "")
    if name and name in _zone_names():
        return _zone_named(name)
    # Browsers still use old names, such as Asia/Calcutta, that a server may not have.
    if re.fullmatch(r"-?[0-9]{1,3}", offset) and int(offset) in _OFFSETS:
        return timezone.get_fixed_timezone(int(offset))
    return None


class TimeZoneMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        with timezone.override(time_zone_of(request)):
            return self.get_response(request)

    def process_view(self, request: HttpRequest, *args: Any) -> None:
        # Staff compare times with each other and with the logs, so their pages stay in UTC.
        if request.resolver_match and request.resolver_match.app_name == "admin":
            timezone.deactivate()
