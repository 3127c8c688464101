"""Rules of thumb: take what is valuable, build what is safe, and leave little behind."""

from math import comb
from random import Random

from game.engine import Cards, Kind, Move, Rules, View, candidate_moves
from game.engine.candidates import candidate_captures
from game.engine.cards import OF_RANK, SPADES
from game.engine.scoring import card_points
from game.engine.state import Build, table_of


def casual_move(view: View, rng: Random) -> Move:
    return max(candidate_moves(view), key=lambda move: _promise(view, move) + rng.gauss(0, 0.03))


def _promise(view: View, move: Move) -> float:
    loose = view.loose & ~move.taken
    builds = tuple(build for build in view.builds if not build.cards & move.taken)
    if move.kind is Kind.CAPTURE:
        gain = _haul(view, move)
    elif move.kind is Kind.BUILD:
        gain = 0.8 * _worth(view.rules, move.cards)
        builds += (Build(move.value, move.cards, view.seat),)
    else:
        gain = 0
        loose |= move.card
    return gain - _risk(view._replace(hand=view.hand ^ move.card, loose=loose, builds=builds), view)


def _risk(after: View, before: View) -> float:
    """What the next player can expect to capture from the table that is left."""
    seat = after.rules.left_of(after.seat)
    unseen, held = before.unseen, after.hand_sizes[seat] or 4
    threats = []
    for of_rank in OF_RANK.values():
        if cards := unseen & of_rank:
            builds = tuple(build._replace(owner=after.seat) for build in after.builds)
            reply = after._replace(turn=seat, hand=cards & -cards, builds=builds)
            best = max((_haul(reply, move) for move in candidate_captures(reply)), default=0)
            threats.append((best, cards.bit_count()))

    risk, pool = 0.0, unseen.bit_count()
    hands = comb(pool, min(held, pool))
    for best, count in sorted(threats, reverse=True):
        risk += best * (comb(pool, held) - comb(pool - count, held)) / hands
        pool -= count
    return risk


def _haul(view: View, move: Move) -> float:
    return _worth(view.rules, move.cards) + (view.rules.sweeps and move.taken == table_of(view))


def _worth(rules: Rules, cards: Cards) -> float:
    return card_points(rules, cards) + 0.2 * cards.bit_count() + 0.15 * (cards & SPADES).bit_count()
