"""The move that a learner would reach for."""

from game.engine import Kind, Move, View, candidate_moves, is_sweep
from game.engine.cards import SPADES
from game.engine.scoring import card_points
from game.engine.state import sweep_points
from game.mina.advice.threats import scoring


def tempting_move(view: View, move: Move) -> Move | None:
    """The richest capture, or else the richest build, or else the cheapest trail.

    There is none if `move` looks just as good.
    """
    tempting = max(candidate_moves(view), key=lambda other: _appeal(view, other))
    return tempting if _appeal(view, tempting) > _appeal(view, move) else None


def _appeal(view: View, move: Move) -> tuple[int, int, int]:
    prizes = scoring(view, move.cards)
    points = card_points(view.rules, prizes) + sweep_points(view) * is_sweep(view, move)
    size = move.cards.bit_count() + (move.cards & SPADES).bit_count()
    if move.kind is Kind.TRAIL:
        return 0, -points, -size
    return 2 if move.kind is Kind.CAPTURE else 1, points, size
