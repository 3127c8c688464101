"""What a player would know of a position, had they watched the round that led to it."""

from collections.abc import Sequence
from typing import NamedTuple

from game.engine import Cards, words
from game.engine.cards import SPADES, each
from game.engine.scoring import pooled, sure_points
from game.games import ONE_ROUND
from game.pages.table.presenters.board import Board
from game.wording.text import You, side_names


class Standing(NamedTuple):
    side: int
    name: str
    cards: int
    spades: int
    banked: int
    score: int


class KnownHand(NamedTuple):
    name: str
    cards: str

    @property
    def is_own(self) -> bool:
        return isinstance(self.name, You)


class Memory(NamedTuple):
    standings: list[Standing]
    hands: list[KnownHand]
    target: int | None
    last_capturer: str
    is_last_capturer: bool


def memory_of(board: Board, open_hands: Sequence[Cards] | None = None) -> Memory:
    """Unless the hands are opened, it has only one that counting the cards would tell."""
    view, rules = board.view, board.view.rules
    names, piles = side_names(rules, board.names), pooled(rules, view.piles)
    banked = sure_points(view)
    counted = [view.unseen * (size == view.unseen.bit_count()) for size in view.hand_sizes]
    last = "" if view.last_capturer is None else board.names[view.last_capturer]
    return Memory(
        standings=[
            Standing(
                side=side,
                name=names[side],
                cards=piles[side].bit_count(),
                spades=(piles[side] & SPADES).bit_count(),
                banked=banked[side],
                score=view.scores[side],
            )
            for side in rules.sides_from(view.seat)
        ],
        hands=[
            KnownHand(board.names[seat], " ".join(map(words.label, each(hand))))
            for seat, hand in enumerate(open_hands or counted)
            if hand and seat != view.seat
        ],
        # A match of one round has no score to show, unless a tie has made it longer.
        target=None if rules.target == ONE_ROUND and not any(view.scores) else rules.target,
        last_capturer=last,
        is_last_capturer=isinstance(last, You),
    )
