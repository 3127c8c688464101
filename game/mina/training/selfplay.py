"""Rounds that the judge plays against itself, in step, and the examples that they give."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from game.engine import DECK, Move, State, View, advance, score_round, view_of
from game.mina.evaluation import hand_reader
from game.mina.evaluation.arrays import Floats, Ints, count, spread
from game.mina.evaluation.batches import STAND, ViewBatch, batch_of, move_array
from game.mina.evaluation.captures import largest_captures
from game.mina.evaluation.features import features_of
from game.mina.evaluation.positions import Positions, best_of_each, sizes_of
from game.mina.evaluation.prices import lead_of, stake
from game.mina.evaluation.weights import Weights
from game.mina.options import between_deals, options_of

# The λ of TD(λ): how far a position's target trusts what came later over the next estimate.
_TRACE = 0.4
# Noise on each move's lead, in stakes, so that second-best moves are learnt about too.
_WANDERING = 0.06
_BLUNDER_RATE, _BLUNDER = 0.04, 1.0


class Examples(NamedTuple):
    """The first axis of each array runs over the examples."""

    inputs: tuple[Floats, ...]
    answers: Floats


def joined(examples: Sequence[Examples]) -> Examples:
    inputs, answers = zip(*examples, strict=True)
    return Examples(tuple(map(np.concatenate, zip(*inputs, strict=True))), np.concatenate(answers))


class _Step(NamedTuple):
    """One seat's position in every round of the batch."""

    seat: int
    features: tuple[Floats, ...]
    standing: Floats
    chosen: Floats
    best: Floats
    is_between_deals: bool = False


class SelfPlay:
    """The rounds differ only in their decks, so the same seat is to move in all of them."""

    def __init__(self, weights: Weights, openings: list[State], rng: np.random.Generator) -> None:
        self._weights, self._states, self._rng = weights, openings, rng
        self._rules = openings[0].rules
        by_hand = self._rules.players, len(openings)
        self._signs = np.zeros((*by_hand, hand_reader.SIGNS), np.float32)
        self._leanings = np.zeros((*by_hand, len(DECK)), np.float32)
        self._steps: list[_Step] = []
        self._hands: list[Examples] = []

    def play(self) -> tuple[Examples, Examples]:
        """Play to the end, and give the examples for the judge and for the hand reader."""
        while not self._states[0].is_over:
            self._take_turn()
        return joined(self._judged()), joined(self._hands)

    def _take_turn(self) -> None:
        first, seat = self._states[0], self._states[0].turn
        views = [view_of(state, seat) for state in self._states]
        batch = batch_of(views)
        moves = self._choose(batch, [options_of(view) for view in views])
        self._states = list(map(advance, self._states, moves))
        if not self._rules.draw and len(self._states[0].stock) < len(first.stock):
            self._end_deal(seat)
        elif self._states[0].hands[seat]:
            self._watch(batch, move_array(moves))

    def _choose(self, batch: ViewBatch, options: Sequence[Sequence[Move]]) -> list[Move]:
        moves, sizes = list(chain.from_iterable(options)), sizes_of(options)
        sources = np.repeat(np.arange(len(sizes)), sizes)
        positions = Positions.after(batch, sources, move_array(moves), self._leanings)
        features, standing = features_of(positions), positions.standing.lead
        leads = standing + stake(self._rules) * self._weights.judge.corrections(*features)
        chosen = best_of_each(leads + stake(self._rules) * self._wandering(len(leads)), sizes)
        kept = tuple(np.moveaxis(facts.take(chosen, axis=-1), -1, 0) for facts in features)
        best = leads[best_of_each(leads, sizes)]
        step = _Step(batch.stage.seat, kept, standing[chosen], leads[chosen], best)
        self._steps.append(step)
        return [moves[index] for index in chosen.tolist()]

    def _wandering(self, moves: int) -> Floats:
        blunders = self._rng.random(moves) < _BLUNDER_RATE
        return self._rng.gumbel(size=moves) * np.where(blunders, _BLUNDER, _WANDERING)

    def _end_deal(self, mover: int) -> None:
        """Everyone judges the table before the new cards, whose luck then blurs no earlier move."""
        self._signs[:] = self._leanings[:] = 0
        for seat in range(self._rules.players):
            if seat != mover:
                views: list[View] = [between_deals(state, seat) for state in self._states]
                self._choose(batch_of(views), [[STAND]] * len(views))
        self._steps[-1] = self._steps[-1]._replace(is_between_deals=True)

    def _watch(self, before: ViewBatch, moves: Ints) -> None:
        """The others read the mover's hand, and the truth is kept to learn from."""
        stage, seat = before.stage, before.stage.seat
        offered = largest_captures(self._rules, before.loose) | before.built
        latest = hand_reader.signs_of(stage, offered, stage.dealer == 0, moves)
        self._signs[seat] = hand_reader.add_signs(self._rules, self._signs[seat], latest)
        promised = np.array([hand_reader.promised_by(state, seat) for state in self._states])
        inputs = hand_reader.reader_inputs(stage, self._signs[seat], promised)
        outputs = self._weights.hand_reader(inputs)
        self._leanings[seat] = hand_reader.leanings_from(outputs, promised)

        hand = np.array([state.hands[seat] for state in self._states]) & ~promised
        pool = (before.unseen | before.hand ^ moves[0]) & ~promised
        chance = count(hand) / np.maximum(count(pool), 1)
        answers = np.hstack([spread(hand), spread(pool) * chance[:, None]])
        self._hands.append(Examples((inputs,), answers))

    def _judged(self) -> list[Examples]:
        """Work back from the score. A move made to explore is not held against the one before."""
        rules = self._rules
        scores = [score_round(state).points for state in self._states]
        sides = map(rules.side_of, range(rules.players))
        outcomes = np.array([[lead_of(one, side) for one in scores] for side in sides], np.float32)
        examples = []
        for step in reversed(self._steps):
            if step.is_between_deals:
                # Here every seat knows the same, so partners agree and the leads add up to nothing.
                by_side = outcomes.reshape(-1, rules.sides, len(scores)).mean(0)
                outcomes = np.tile(by_side - by_side.mean(0), (rules.players // rules.sides, 1))
            outcome = outcomes[step.seat]
            examples.append(Examples(step.features, (outcome - step.standing) / stake(rules)))
            outcomes[step.seat] = step.best + _TRACE * (outcome - step.chosen)
        return examples
