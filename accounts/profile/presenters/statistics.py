"""A user's record, in a number of queries that doesn't grow with it."""

from collections.abc import Mapping
from itertools import groupby
from typing import Any, NamedTuple

from django.db.models import Count, Q, QuerySet, Sum
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from accounts.models import User
from game.games import game_names
from game.mina import LEVELS
from game.models import PEOPLE, Result, Seat
from game.pages.setup.presenters import summary_of
from game.wording.levels import level_name

CHARTED = 20
_BAR_HEIGHT = 44


class WinsAndLosses(NamedTuple):
    label: str
    won: int
    unaided: int
    lost: int


class Bar(NamedTuple):
    """One match on the chart: up for a win and down for a loss, by the margin."""

    x: int
    y: int
    height: int
    result: str
    label: str


class Statistics(NamedTuple):
    overall: WinsAndLosses
    by_level: list[WinsAndLosses]
    by_game: list[WinsAndLosses]
    streak: int
    best_streak: int
    taken: dict[str, int]
    bars: list[Bar]

    @property
    def bar_labels(self) -> list[str]:
        return [bar.label for bar in self.bars]


def statistics_of(user: User) -> Statistics:
    """Daily deals are left out: each is a single round, and can be played again for practice."""
    # Only a daily deal has a margin, and asking for that saves reading every match.
    seats = user.seats.filter(margin=None)
    decided = seats.counted()
    won = Q(result=Result.WON)
    rows = list(
        decided.order_by()
        .values("opposition", "match__game")
        .annotate(
            won=Count("id", filter=won),
            unaided=Count("id", filter=won & Q(hints_used=0, undos_used=0, stand_in_moves=0)),
            lost=Count("id", filter=~won),
        )
    )
    results = decided.order_by("match__ended_at").values_list("result", flat=True)
    runs = [len(list(run)) * (result == Result.WON) for result, run in groupby(results)]
    levels = {level: capfirst(level_name(level)) for level in LEVELS}
    return Statistics(
        overall=_total(_("All"), rows),
        by_level=_totals_by(rows, "opposition", {**levels, PEOPLE: _("People")}),
        by_game=_totals_by(rows, "match__game", game_names()),
        streak=runs[-1] if runs else 0,
        best_streak=max(runs, default=0),
        taken=seats.aggregate(
            **{name: Sum(name, default=0) for name in ("sweeps", "big_cassinos", "little_cassinos")}
        ),
        bars=_bars(decided.history()[:CHARTED]),
    )


def _totals_by(rows: list[Any], field: str, labels: Mapping[str, Any]) -> list[WinsAndLosses]:
    groups = {key: [row for row in rows if row[field] == key] for key in labels}
    return [_total(str(labels[key]), group) for key, group in groups.items() if group]


def _total(label: str, rows: list[Any]) -> WinsAndLosses:
    return WinsAndLosses(
        label, *(sum(row[name] for row in rows) for name in WinsAndLosses._fields[1:])
    )


def _bars(latest: QuerySet[Seat]) -> list[Bar]:
    bars = []
    for place, summary in enumerate(map(summary_of, reversed(latest))):
        share = min(1, abs(summary.margin) / summary.match.rules.target) if summary.margin else 0
        height = max(3, round(share * _BAR_HEIGHT))
        result = summary.seat.result
        y = -height if result == Result.WON else 0
        label = _("Won %(score)s") if result == Result.WON else _("Lost %(score)s")
        bars.append(Bar(place * 16, y, height, result, label % {"score": summary.score}))
    return bars
