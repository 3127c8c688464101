"""Luck against play, as a sentence and as bars."""

from typing import NamedTuple

from game.engine import Rules
from game.mina.review import Split
from game.pages.review.presenters.choices import points
from game.web.numbers import signed


class PointsBar(NamedTuple):
    """It starts from the middle. Its place and width are percentages."""

    label: str
    amount: str
    is_gain: bool
    x: float
    width: float


class LuckAndPlay(NamedTuple):
    summary: str
    parts: list[PointsBar]
    total: PointsBar


def luck_and_play_of(rules: Rules, split: Split) -> LuckAndPlay:
    reach = max(*map(abs, split), abs(split.margin), 1)

    def bar(label: str, amount: float) -> PointsBar:
        width = round(50 * abs(amount) / reach, 1)
        x = 50 if amount > 0 else 50 - width
        return PointsBar(label, signed(amount, 1), amount > 0, x, width)

    opponents = "Opponent’s play" if rules.players == 2 else "Opponents’ play"
    parts = [
        bar("Your play", split.own),
        *([bar("Partner’s play", split.partner)] if rules.partners else []),
        bar(opponents, split.opponents),
        bar("Luck of the cards", split.luck),
    ]
    summary = f"{_told('Everyone’s play together', split.play)}. {_told('The cards', split.luck)}."
    return LuckAndPlay(summary, parts, bar("Final margin", split.margin))


def _told(cause: str, amount: float) -> str:
    if not amount:
        return f"{cause} came out even"
    return f"{cause} {'gained' if amount > 0 else 'cost'} you about {points(amount)}"
