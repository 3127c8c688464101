"""What a player would know of a position, had they watched the round that led to it."""

from typing import NamedTuple

from game.engine import words
from game.engine.cards import SPADES, each
from game.engine.scoring import pooled, sure_points
from game.pages.table.presenters.board import Board
from game.wording.text import side_names


class PuzzleSide(NamedTuple):
    side: int
    name: str
    cards: int
    spades: int
    banked: int
    score: int


class Memory(NamedTuple):
    standings: list[PuzzleSide]
    other_seat: int
    other_name: str
    other_hand: str
    """Only where counting the cards would tell it."""
    last_capturer: str
    is_last_capturer: bool


def memory_of(board: Board) -> Memory:
    """It is made from a view, so it can hold no hidden card."""
    view, rules = board.view, board.view.rules
    names, piles = side_names(rules, board.names), pooled(rules, view.piles)
    banked = sure_points(view)
    other = rules.left_of(view.seat)
    can_be_counted = view.unseen.bit_count() == view.hand_sizes[other]
    return Memory(
        standings=[
            PuzzleSide(
                side=side,
                name=names[side],
                cards=piles[side].bit_count(),
                spades=(piles[side] & SPADES).bit_count(),
                banked=banked[side],
                score=view.scores[side],
            )
            for side in rules.sides_from(view.seat)
        ],
        other_seat=other,
        other_name=board.names[other],
        other_hand=" ".join(map(words.label, each(view.unseen))) if can_be_counted else "",
        last_capturer="" if view.last_capturer is None else board.names[view.last_capturer],
        is_last_capturer=view.last_capturer == view.seat,
    )
