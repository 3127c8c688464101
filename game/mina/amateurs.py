"""The three lower levels: one look at each move, with the failings that people have."""

from random import Random
from typing import NamedTuple

import numpy as np

from game.engine import Cards, Kind, Move, View, is_legal
from game.engine.cards import DECK, PRIZES, SPADES, each, rank_of, union
from game.engine.groups import split
from game.engine.scoring import card_points
from game.mina.counting_out import move_to_count_out
from game.mina.evaluator import evaluator_for
from game.mina.options import options_of

# With more loose cards than this, only the richest few moves get a look.
_CROWD = 12


class Amateur(NamedTuple):
    memory: float
    """The chance of remembering that an ordinary card has been captured."""
    eye: float
    """The chance of noticing a second set, or a sum of three cards or more."""
    ambition: float
    """The chance of thinking of a build at all."""
    foresight: float
    """How much what may happen next counts, against what a move seems to win at once."""

    def move(self, view: View, rng: Random) -> Move:
        moves = self.noticed(view, rng)
        if winning := move_to_count_out(view, moves):
            return winning
        looks = np.array([_face_value(view, move) for move in moves])
        if len(moves) == 1 or not self.foresight:
            return moves[np.argmax(looks)]
        no_leanings = np.zeros((view.rules.players, len(DECK)), np.float32)
        leads = evaluator_for(view.rules).leads([self.recalled(view, rng)], [moves], no_leanings)
        return moves[np.argmax(self.foresight * leads + (1 - self.foresight) * looks)]

    def noticed(self, view: View, rng: Random) -> list[Move]:
        """The options as they look on this turn, when the eye may be sharp or not."""
        is_crowded = view.loose.bit_count() > _CROWD
        moves = options_of(view, most_of_a_kind=2) if is_crowded else options_of(view)
        if rng.random() >= self.ambition:
            moves = [move for move in moves if move.kind is not Kind.BUILD] or moves
        # Where captures must be full, an oversight would only be refused and put right.
        if rng.random() < self.eye or view.rules.full_captures:
            return moves
        obvious = (_obvious_part(view, move) for move in moves)
        return [move for move in dict.fromkeys(obvious) if is_legal(view, move)] or moves

    def recalled(self, view: View, rng: Random) -> View:
        """The view with forgotten cards muddled up with unseen ones. The piles keep their sizes."""
        ordinary = ~(PRIZES | SPADES)
        captured = each(union(view.piles) & ordinary)
        forgotten = union(card for card in captured if rng.random() >= self.memory)
        muddle = list(each(forgotten | view.unseen & ordinary))
        rng.shuffle(muddle)
        piles = tuple(
            pile & ~forgotten | union(muddle.pop() for _ in each(pile & forgotten))
            for pile in view.piles
        )
        return view._replace(piles=piles)


def _obvious_part(view: View, move: Move) -> Move:
    """A capture of one thing only: the builds, or else one matching card or pair."""
    loose = move.taken & view.loose
    if move.kind is not Kind.CAPTURE or not loose:
        return move
    if loose != move.taken:
        # An open build may be nothing without the loose cards of its sum.
        builds = move._replace(taken=move.taken ^ loose)
        return builds if not view.rules.open_builds or is_legal(view, builds) else move
    groups = split(loose, rank_of(move.card)) or split(loose, view.rules.highest_value)
    small = [group for group in groups if group.bit_count() <= 2]
    return move._replace(taken=max(small, key=lambda group: _worth(view, group), default=0))


def _face_value(view: View, move: Move) -> float:
    """A build looks as good as won, and a trail costs only the card."""
    if move.kind is Kind.TRAIL:
        return -_worth(view, move.card) / 2
    return _worth(view, move.cards)


def _worth(view: View, cards: Cards) -> float:
    return card_points(view.rules, cards) + 0.2 * (cards.bit_count() + (cards & SPADES).bit_count())


BEGINNER = Amateur(memory=0.0, eye=0.12, ambition=0.1, foresight=0.0)
CASUAL = Amateur(memory=0.3, eye=0.42, ambition=0.42, foresight=0.13)
STRONG = Amateur(memory=0.7, eye=0.78, ambition=0.85, foresight=0.6)
