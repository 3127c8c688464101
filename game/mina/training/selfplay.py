"""Rounds that the evaluator plays against itself, in step, and the examples that they give."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from game.engine import (
    DECK,
    Move,
    Rules,
    State,
    Turn,
    View,
    advance,
    open_round,
    score_round,
    view_of,
)
from game.mina import guesses
from game.mina.arrays import Floats, count, spread
from game.mina.batches import STAND
from game.mina.evaluator import Evaluator, best_of_each, prospects_of
from game.mina.options import between_deals, options_of
from game.mina.standings import lead_of, stake

# The λ of TD(λ): how far a position's target trusts what came later over the next estimate.
TRACE = 0.4
# Noise on each move's lead, in stakes, so that second-best moves are learnt about too.
_WANDERING = 0.06
_BLUNDER_RATE, _BLUNDER = 0.04, 1.0


class Examples(NamedTuple):
    inputs: Floats
    answers: Floats


class _Step(NamedTuple):
    """One seat's position in every round of the batch."""

    seat: int
    features: Floats
    standing: Floats
    chosen: Floats
    best: Floats


class SelfPlay:
    """Every round has the same rules and dealer, so the same seat is to move in all of them."""

    def __init__(
        self, evaluator: Evaluator, rules: Rules, rounds: int, rng: np.random.Generator
    ) -> None:
        self._evaluator, self._rules, self._rng = evaluator, rules, rng
        decks = (rng.permutation(DECK).tolist() for _ in range(rounds))
        self._states = [open_round(rules, deck, rules.players - 1) for deck in decks]
        self._signs = np.zeros((rules.players, rounds, guesses.SIGNS), np.float32)
        self._leanings = np.zeros((rules.players, rounds, len(DECK)), np.float32)
        self._steps: list[_Step] = []
        self._guesses: list[Examples] = []

    def play(self) -> tuple[Examples, Examples]:
        """Play to the end, and give the examples for the valuer and for the guesser."""
        while not self._states[0].is_over:
            self._take_turn()
        return joined(self._valued()), joined(self._guesses)

    def _take_turn(self) -> None:
        before, seat = self._states, self._states[0].turn
        views = [view_of(state, seat) for state in before]
        moves = self._choose(seat, views, [options_of(view) for view in views])
        self._states = list(map(advance, before, moves))
        if not self._rules.draw and len(self._states[0].stock) < len(before[0].stock):
            self._end_deal(seat)
        elif self._states[0].hands[seat]:
            self._watch(seat, before, moves)

    def _choose(
        self, seat: int, views: Sequence[View], options: Sequence[Sequence[Move]]
    ) -> list[Move]:
        prospects = prospects_of(views, options, self._leanings)
        leads = self._evaluator.judge(prospects)
        noise = wandering(len(leads), self._rng)
        chosen = best_of_each(leads + noise * prospects.stake, options)
        best = leads[best_of_each(leads, options)]
        self._steps.append(
            _Step(seat, prospects.features[chosen], prospects.standing[chosen], leads[chosen], best)
        )
        moves = list(chain.from_iterable(options))
        return [moves[index] for index in chosen.tolist()]

    def _end_deal(self, mover: int) -> None:
        """Everyone judges the table before the new cards, whose luck then blurs no earlier move."""
        self._signs[:] = self._leanings[:] = 0
        for seat in range(self._rules.players):
            if seat != mover:
                views = [between_deals(state, seat) for state in self._states]
                self._choose(seat, views, [[STAND]] * len(views))

    def _watch(self, seat: int, before: list[State], moves: list[Move]) -> None:
        """The others guess at the mover's hand, and the truth is kept to learn from."""
        turns = [
            Turn(seat, move, state.loose, state.builds, ends_deal=False)
            for state, move in zip(before, moves, strict=True)
        ]
        latest = guesses.signs_of(self._rules, before[0].dealer, turns)
        self._signs[seat] = guesses.add_signs(self._rules, self._signs[seat], latest)
        promised = np.array([guesses.promised_by(state, seat) for state in self._states])
        inputs = guesses.guess_inputs(self._signs[seat], promised)
        self._leanings[seat] = guesses.leanings_from(self._evaluator.guesser(inputs), promised)

        hand = np.array([state.hands[seat] for state in self._states]) & ~promised
        pool = np.array([sum(state.stock, sum(state.hands)) for state in self._states]) & ~promised
        chance = count(hand) / np.maximum(count(pool), 1)
        answers = [spread(hand), spread(pool) * chance[:, None]]
        self._guesses.append(Examples(inputs, np.concatenate(answers, axis=1)))

    def _valued(self) -> list[Examples]:
        """Work back from the score. A move made to explore is not held against the one before."""
        rules = self._rules
        scores = [score_round(state).points for state in self._states]
        outcomes: list[Floats] = [
            np.array([lead_of(points, rules.side_of(seat)) for points in scores], np.float32)
            for seat in range(rules.players)
        ]
        examples = []
        for step in reversed(self._steps):
            outcome = outcomes[step.seat]
            correction = (outcome - step.standing) / stake(rules)
            examples.append(Examples(step.features, correction[:, None]))
            outcomes[step.seat] = step.best + TRACE * (outcome - step.chosen)
        return examples


def wandering(moves: int, rng: np.random.Generator) -> Floats:
    blunders = rng.random(moves) < _BLUNDER_RATE
    return rng.gumbel(size=moves) * np.where(blunders, _BLUNDER, _WANDERING)


def value_slope(outputs: Floats, answers: Floats) -> Floats:
    """Of half the squared error."""
    return outputs - answers


def guess_slope(leanings: Floats, answers: Floats) -> Floats:
    """Of the cross-entropy. An answer is the cards held, then each card's odds by chance alone."""
    held, chance = np.hsplit(answers, 2)
    weight = chance * np.exp(np.minimum(leanings, 20))
    slope: Floats = weight / (weight + 1 - chance + 1e-9) - held
    return slope


def joined(examples: list[Examples]) -> Examples:
    return Examples(*map(np.concatenate, zip(*examples, strict=True)))
