"""The four kinds of thing that score. Each says what it gives every side.

An item's `name` is its key on a score sheet, and its `label` is English for translators.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from game.engine.cards import Cards, union
from game.engine.sentences import gettext_noop as _


class Winnings(NamedTuple):
    """What has been captured, by side."""

    piles: tuple[Cards, ...]
    sweeps: tuple[int, ...]
    last_capturer: int | None
    is_final: bool
    """Until the round's last card, an item gives only the points that can't be lost."""


@dataclass(frozen=True)
class Prizes:
    name: str
    label: str
    worths: Mapping[Cards, int]
    """What each card of a set scores."""

    @property
    def cards(self) -> Cards:
        return union(self.worths)

    def points_in(self, cards: Cards) -> int:
        return sum((cards & some).bit_count() * worth for some, worth in self.worths.items())

    def score(self, won: Winnings) -> list[int]:
        return [self.points_in(pile) for pile in won.piles]


@dataclass(frozen=True)
class Majority:
    name: str
    label: str
    cards: Cards
    points: int
    carries: bool = False
    """Whether a tie leaves its points for the next side to win it."""

    @property
    def to_clinch(self) -> int:
        """More than half, so that nobody can catch up."""
        return self.cards.bit_count() // 2 + 1

    def is_sure(self, pile: Cards) -> bool:
        return (pile & self.cards).bit_count() >= self.to_clinch

    def leader(self, piles: Sequence[Cards]) -> int | None:
        return sole_leader([(pile & self.cards).bit_count() for pile in piles])

    def score(self, won: Winnings) -> list[int]:
        if won.is_final:
            leader = self.leader(won.piles)
            return [self.points * (side == leader) for side in range(len(won.piles))]
        return [self.points * self.is_sure(pile) for pile in won.piles]


@dataclass(frozen=True)
class Sweeps:
    name: str = "sweeps"
    label: str = _("Sweeps")
    points: int = 1
    cancel: bool = False
    """Whether each side scores only those beyond the fewest."""
    need_stock: bool = False
    stop_at: int | None = None
    """There are none in a round that any side begins with this score or more."""

    def are_on(self, stock_size: int, scores: Sequence[int]) -> bool:
        """Whether clearing the table now is a sweep at all."""
        if self.need_stock and not stock_size:
            return False
        return self.stop_at is None or max(scores) < self.stop_at

    def score(self, won: Winnings) -> list[int]:
        if self.cancel and not won.is_final:
            return [0] * len(won.sweeps)
        return [self.points * (made - min(won.sweeps) * self.cancel) for made in won.sweeps]


@dataclass(frozen=True)
class LastCapture:
    name: str = "last_capture"
    label: str = _("Last capture")
    points: int = 1

    def score(self, won: Winnings) -> list[int]:
        last = won.last_capturer if won.is_final else None
        return [self.points * (side == last) for side in range(len(won.piles))]


ScoreItem: TypeAlias = Prizes | Majority | Sweeps | LastCapture


def sole_leader(counts: Sequence[int]) -> int | None:
    most = max(counts)
    return counts.index(most) if counts.count(most) == 1 else None
