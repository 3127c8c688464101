"""How quick the engine is."""

import time
from collections.abc import Iterator
from dataclasses import replace
from random import Random

from game import engine
from game.engine import DECK, Build, Kind, Move, Rules, State, groups
from game.engine.cards import ALL_CARDS, each, rank_of, total_of
from game.mina.baselines import greedy_move

ROUNDS = 3_000
SELECTIONS = 30_000


def greedy_rounds_a_second() -> float:
    rng = Random(1)
    start = time.process_time()
    for _ in range(ROUNDS):
        state = engine.open_round(Rules(), rng.sample(DECK, 52), dealer=1)
        while not state.is_over:
            state = engine.play(state, greedy_move(engine.view_of(state, state.turn), rng))
        engine.score_round(state)
    return ROUNDS / (time.process_time() - start)


def hard_captures() -> Iterator[tuple[State, Move]]:
    """Selections from 51 loose cards whose total divides evenly, so that a search must decide."""
    rng = Random(1)
    empty = engine.read_position({"rules": {"royal": True}, "hands": [[], []]})
    while True:
        card = rng.choice([*DECK[:4], *DECK[24:]])
        value = empty.rules.values_of(card)[-1]
        state = empty._replace(hands=(card, 0), loose=ALL_CARDS ^ card)
        share = [rng.choice([0, 0.5, 1, 1]) * (rank <= value) for rank in range(14)]
        taken = sum(c for c in each(state.loose) if rng.random() < share[rank_of(c)])
        if taken and total_of(taken) % value == 0:
            yield state, Move(Kind.CAPTURE, card, taken)


def hard_open_captures() -> Iterator[tuple[State, Move]]:
    """The same, with up to 20 pairs of those cards made into open builds."""
    rng = Random(2)
    for state, move in hard_captures():
        value, cards = state.rules.values_of(move.card)[-1], list(each(move.taken))
        rng.shuffle(cards)
        pairs = map(sum, zip(cards[::2], cards[1::2], strict=False))
        builds = [Build(total_of(pair), pair, 1) for pair in pairs if total_of(pair) < value]
        builds = builds[: rng.randint(1, 20)]
        loose = state.loose - sum(build.cards for build in builds)
        rules = replace(state.rules, open_builds=True)
        yield state._replace(rules=rules, loose=loose, builds=tuple(builds)), move


def slowest_check_ms(captures: Iterator[tuple[State, Move]]) -> float:
    slowest = 0.0
    for _, (state, move) in zip(range(SELECTIONS), captures, strict=False):
        groups.split_tally.cache_clear()
        groups._search.cache_clear()
        groups._split_with.cache_clear()
        start = time.thread_time()
        engine.is_legal(state, move)
        slowest = max(slowest, time.thread_time() - start)
    return 1000 * slowest


def run() -> None:
    for table, captures in {"loose": hard_captures(), "open builds": hard_open_captures()}.items():
        print(f"slowest of {SELECTIONS:,} checks, {table}: {slowest_check_ms(captures):.2f} ms")
    print(f"greedy against itself: {greedy_rounds_a_second():,.0f} rounds a CPU-second")
