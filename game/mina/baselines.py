"""Two simple players to measure the others against."""

from itertools import islice
from random import Random

from game.engine import Cards, Move, Rules, View, legal_moves
from game.engine.candidates import candidate_captures, candidate_moves, trails
from game.engine.cards import SPADES
from game.engine.scoring import card_points

_MAX_LISTED = 500


def random_move(view: View, rng: Random) -> Move:
    """Any legal move or, where there are too many to list, any candidate."""
    moves = list(islice(legal_moves(view), _MAX_LISTED))
    return rng.choice(moves if len(moves) < _MAX_LISTED else candidate_moves(view))


def greedy_move(view: View, rng: Random) -> Move:
    """The most valuable capture, or else a trail of the least valuable card. Never a build."""
    if captures := candidate_captures(view):
        return max(captures, key=lambda move: _worth(view.rules, move.cards))
    return min(trails(view), key=lambda move: _worth(view.rules, move.card))


def _worth(rules: Rules, cards: Cards) -> tuple[int, int]:
    return card_points(rules, cards), cards.bit_count() + (cards & SPADES).bit_count()
