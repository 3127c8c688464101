"""What the fuzzers send, where they can send it, and what it must leave alone."""

from django.urls import URLResolver, get_resolver

from game.models import Match, Move, Round, Seat

NONSENSE = [
    *("", " ", "\0", "a\0b", "-1", "1.5", "1e999", "NaN", "9" * 30, "9" * 5000, "٣", "²"),
    *("<script>", "%s{}", "'; --", "\u202e", "é" * 300, "💥", "|", "a\r\nb", "//", "http://["),
    *("8S 8S", "ZZ", "build 99", "build", "open", "on", "null", "[]", "2026-13-45"),
    "6f1c0d1e-8a52-4b7e-9d34-0c5a7e2b9f10",
]


def routes(patterns=None, prefix="/"):
    for pattern in patterns or get_resolver().url_patterns:
        route = prefix + str(pattern.pattern)
        if isinstance(pattern, URLResolver):
            yield from routes(pattern.url_patterns, route)
        else:
            yield route


def stored(matches):
    related = (model.objects.filter(match__in=matches) for model in (Seat, Round, Move))
    tables = [Match.objects.filter(id__in=[match.id for match in matches]), *related]
    return [list(rows.order_by("pk").values()) for rows in tables]
