"""Finding a match by its id, a player, a date, a level or how it is going."""

import re
from contextlib import suppress
from datetime import date, datetime, time
from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet, TextField, Value
from django.db.models.functions import Cast, Replace
from django.db.models.lookups import Contains, StartsWith
from django.http import HttpRequest
from django.utils.timezone import make_aware

from game import mina
from game.activity import looking_stuck, playing_now
from game.models import PEOPLE, Match, Seat
from game.names import APOSTROPHES, tidy_name

_WHOLE_ID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")
_PART_OF_ID = re.compile(r"[0-9a-f]{4,32}")
# Fewer digits than this turn up by chance inside many ids, so they must begin one.
_TELLING_DIGITS = 6
_LONGEST_NAME = Seat._meta.get_field("name").max_length or 0
_SIGMAS = "Σσς"


class ActivityFilter(admin.SimpleListFilter):
    title = parameter_name = "activity"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("playing", "Playing now"), ("stuck", "Looking stuck")]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Match]) -> QuerySet[Match]:
        chosen = {"playing": playing_now(), "stuck": looking_stuck()}
        return queryset.filter(chosen.get(self.value() or "", Q()))


class LevelFilter(admin.SimpleListFilter):
    title = "level"
    parameter_name = "level"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [*((level, level.title()) for level in mina.LEVELS), (PEOPLE, "People only")]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Match]) -> QuerySet[Match]:
        if self.value() == PEOPLE:
            return queryset.exclude(id__in=Seat.objects.exclude(level="").values("match"))
        if self.value():
            return queryset.filter(id__in=Seat.objects.filter(level=self.value()).values("match"))
        return queryset


def matching(term: str, seats_named: Q) -> Q:
    """What a search means. An id may come inside a pasted address, or as the list prints it."""
    if whole_id := _WHOLE_ID.search(term.lower()):
        return Q(id=whole_id[0])
    if re.fullmatch(r"\d{4}-\d\d-\d\d", term):
        with suppress(ValueError):
            return _started_on(date.fromisoformat(term))
    played_by = Q(id__in=Seat.objects.filter(seats_named).values("match"))
    digits = term.lower().removeprefix("match").strip().replace("-", "")
    return played_by | _with_id_part(digits)


def name_containing(text: str) -> Q:
    """SQLite ignores case only within ASCII, and so does PostgreSQL in some locales."""
    text = tidy_name(text)
    if len(text) > _LONGEST_NAME:
        return Q(pk__in=[])
    if text.isascii() and "'" not in text:
        return Q(name__icontains=text)
    return Q(name__regex="".join(map(_in_any_case, text)))


def _in_any_case(character: str) -> str:
    spellings = {character, character.lower(), character.upper()}
    spellings.update(*(alike for alike in (APOSTROPHES, _SIGMAS) if character in alike))
    return f"(?:{'|'.join(map(re.escape, sorted(spellings)))})"


def _started_on(day: date) -> Q:
    # A range can use the index, which `created_at__date` can't.
    ends = [make_aware(datetime.combine(day, moment)) for moment in (time.min, time.max)]
    return Q(created_at__range=ends)


def _with_id_part(digits: str) -> Q:
    if not _PART_OF_ID.fullmatch(digits):
        return Q()
    # PostgreSQL writes an id with hyphens, and SQLite without.
    bare = Replace(Cast("id", TextField()), Value("-"), output_field=TextField())
    lookup = Contains if len(digits) >= _TELLING_DIGITS else StartsWith
    return Q(lookup(bare, digits))
