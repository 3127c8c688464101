"""Deals of Classic in arrays, played in step. Each player chooses from their own view."""

from typing import NamedTuple

import numpy as np

from game.engine import DECK, Rules, View
from game.engine.cards import RANKS
from game.mina.arrays import RANK_CARDS, Floats, Ints
from game.mina.batches import ViewBatch, after_move_array, batch_of
from game.mina.captures import largest_captures
from game.mina.classic.moves import main_moves
from game.mina.evaluator import Positions, evaluator_for
from game.mina.guesses import leanings_of, signs_of_moves, signs_so_far


class Choices(NamedTuple):
    """The moves of every deal, end to end, and where they lead."""

    moves: Ints
    sizes: Ints
    """How many moves each deal has."""
    positions: Positions


class Deals(NamedTuple):
    rules: Rules
    batch: ViewBatch
    """As the player to move sees them."""
    other_hand: Ints
    signs: tuple[Floats, Floats]
    """What the mover's play has given away in this deal, and what the other's has."""

    def choices(self) -> Choices:
        sources, moves = main_moves(self.rules, self.batch)
        return Choices(moves, np.bincount(sources), self.positions(sources, moves))

    def positions(self, sources: Ints, moves: Ints) -> Positions:
        """Where the moves lead, as the mover sees it. `sources` says which deal each is for."""
        batch = self.batch
        promised = (RANK_CARDS * (batch.built[: len(RANKS)] & batch.owned[1] != 0)).sum(0)
        leanings = leanings_of(evaluator_for(self.rules).guesser, self.signs[1], promised)
        by_seat = np.broadcast_to(leanings, (2, len(promised), len(DECK)))
        return Positions.after(self.rules, batch, sources, moves, by_seat)

    def after(self, moves: Ints) -> "Deals":
        """With one move played in each, and the other player to move."""
        batch, (own, others) = self.batch, self.signs
        if batch.hand_sizes[0, 0] > 1:
            offered = largest_captures(self.rules, batch.loose) | batch.built
            own = own + signs_of_moves(self.rules, offered, batch.dealer == 0, moves)
        else:
            own = np.zeros_like(own)
        played = after_move_array(batch, np.arange(len(own)), moves)
        return Deals(self.rules, across(played, self.other_hand), played.hand, (others, own))

    def seen_by(self, seat: int) -> ViewBatch:
        return self.batch if self.batch.seat[0] == seat else across(self.batch, self.other_hand)

    def take(self, indices: Ints) -> "Deals":
        signs = self.signs[0][indices], self.signs[1][indices]
        return Deals(self.rules, self.batch.take(indices), self.other_hand[indices], signs)


def deals_of(view: View, other_hands: Ints) -> Deals:
    """The view's deal, once for each hand that the other player may hold."""
    signs = signs_so_far([view])
    by_mover = signs[view.seat], signs[1 - view.seat]
    deal = Deals(view.rules, batch_of([view]), other_hands[:1], by_mover)
    return deal.take(np.zeros(len(other_hands), np.int64))._replace(other_hand=other_hands)


def across(batch: ViewBatch, other_hands: Ints) -> ViewBatch:
    """The same positions as the other player sees them."""
    return batch._replace(
        hand=other_hands,
        unseen=batch.unseen ^ other_hands | batch.hand,
        seat=1 - batch.seat,
        dealer=1 - batch.dealer,
        last_capture=-batch.last_capture,
        owned=batch.owned[::-1],
        hand_sizes=batch.hand_sizes[::-1],
        piles=batch.piles[::-1],
        sweeps=batch.sweeps[::-1],
    )
