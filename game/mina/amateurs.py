"""The three lower levels: one look at each move, with the failings that people have."""

from random import Random
from typing import NamedTuple

import numpy as np

from game.engine import Kind, Move, View, is_legal
from game.engine.cards import each, union
from game.engine.duties import matches_due
from game.engine.groups import split
from game.mina.counting_out import move_to_count_out
from game.mina.evaluation.hand_reader import no_leanings
from game.mina.evaluation.positions import Positions
from game.mina.evaluation.weights import shipped
from game.mina.options import marked_cards, options_of, plain_worth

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
        positions = Positions.of([self.recalled(view, rng)], [moves], no_leanings(view.rules))
        leads = shipped().judge.leads(positions)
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
        tradition = view.rules.in_force
        ordinary = ~(marked_cards(tradition) | union(tradition.prizes.values()))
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
    splits = (
        split(loose, value, view.rules.high_aces) for value in view.rules.values_of(move.card)
    )
    small = [group for group in next(filter(None, splits), each(loose)) if group.bit_count() <= 2]
    taken = max(small, key=lambda group: plain_worth(view.rules, group), default=0)
    return move._replace(taken=taken | matches_due(view, move.card))


def _face_value(view: View, move: Move) -> float:
    """A build looks as good as won, and a trail costs only the card."""
    if move.kind is Kind.TRAIL:
        return -plain_worth(view.rules, move.card) / 2
    return plain_worth(view.rules, move.cards)


BEGINNER = Amateur(memory=0.0, eye=0.12, ambition=0.1, foresight=0.0)
CASUAL = Amateur(memory=0.3, eye=0.42, ambition=0.42, foresight=0.13)
STRONG = Amateur(memory=0.7, eye=0.78, ambition=0.85, foresight=0.6)
