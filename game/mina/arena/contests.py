"""Many mirrors, shared among processes. The results do not depend on how many there are."""

from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from multiprocessing import get_context
from multiprocessing.util import Finalize
from typing import NamedTuple

from threadpoolctl import threadpool_limits

from game.engine import Rules
from game.mina.arena.matches import Mirror, play_mirror
from game.mina.arena.players import Contestant, check_name, enter

# A worker's own pair of players, which last as long as it does.
_entered: list[Contestant] = []


class Contest(NamedTuple):
    names: tuple[str, str]
    rules: Rules
    seed: int


def play_contest(contest: Contest, mirrors: int, workers: int) -> Iterator[Mirror]:
    for name in contest.names:
        check_name(name)
    with ExitStack() as stack:
        pool = ProcessPoolExecutor(min(workers, mirrors), get_context("spawn"))
        stack.callback(pool.shutdown, cancel_futures=True)
        yield from pool.map(_play, [contest] * mirrors, range(mirrors))


def _play(contest: Contest, number: int) -> Mirror:
    if not _entered:
        # The processes already fill the cores.
        threadpool_limits(1)
        players = [enter(name) for name in contest.names]
        for player in players:
            _entered.append(player)
            Finalize(None, player.close, exitpriority=0)
    return play_mirror(_entered, contest.rules, f"{contest.seed}:{number}")
