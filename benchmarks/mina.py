"""Mina's time a move where it is longest: `python benchmarks/mina.py`.

`cassino arena` times her in ordinary play. These are the last deal, and the tables that build up
when everyone trails whenever they may, which reach 51 loose cards.
"""

import gc
import time
from collections.abc import Iterator
from random import Random

from threadpoolctl import threadpool_limits

from game import engine, mina
from game.engine import DECK, PRESETS, Kind, Replay, Rules, View, candidates, groups
from game.mina.arena.reports import timings
from game.mina.evaluation import captures
from game.mina.search.endgame import OverBudget, solvers_for

LAST_DEALS = 200
TRAILED_ROUNDS = 3
CROWDED_GAMES = [*PRESETS.values(), Rules(royal=True, full_captures=True)]


def last_deals() -> Iterator[View]:
    rng = Random(1)
    for number in range(LAST_DEALS):
        replay = Replay(engine.open_round(Rules(), rng.sample(DECK, 52), dealer=1))
        while not replay.state.is_over:
            if not replay.state.stock:
                yield replay.view()
            replay = replay.play(mina.choose(replay.view(), "strong", number))


def trailed_tables() -> Iterator[View]:
    rng = Random(1)
    for rules in CROWDED_GAMES * TRAILED_ROUNDS:
        replay = Replay(engine.open_round(rules, rng.sample(DECK, 52), dealer=1))
        while not replay.state.is_over:
            yield (view := replay.view())
            moves = list(engine.candidate_moves(view))
            trails = [move for move in moves if move.kind is Kind.TRAIL]
            replay = replay.play(rng.choice(trails or moves))


def seconds_for(view: View, level: str) -> float:
    start = time.thread_time()
    mina.choose(view, level)
    return time.thread_time() - start


def empty_caches() -> None:
    """So that no level profits from the work of the one before."""
    for module in (candidates, groups, captures):
        for member in vars(module).values():
            if hasattr(member, "cache_info") and member.cache_info().maxsize:
                member.cache_clear()
    gc.collect()


def is_solved_exactly(view: View) -> bool:
    try:
        next(solvers_for(view, for_match=True)).best_move()
    except OverBudget:
        return False
    return True


def main() -> None:
    last, trailed = list(last_deals()), list(trailed_tables())
    fullest = [view for view in trailed if view.loose.bit_count() == 51]
    for view in trailed[::48]:
        mina.choose(view, "strong")  # Reads the weights, which a server does only once.

    suites = {"the last deal": last, "trailed tables": trailed, "51 loose cards": fullest}
    for name, views in suites.items():
        print(f"{name}, {len(views):,} positions")
        for level in mina.LEVELS:
            empty_caches()
            print(f"  {level:<9}{timings([seconds_for(view, level) for view in views])}")
    print(
        f"solved exactly: {sum(map(is_solved_exactly, last)):,} of {len(last):,} in the last deal"
    )


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
