"""Calibrates the review: `python benchmarks/review.py [levels|noise|crowded|accuracy]`.

Every round is graded in slices, as the site does it, and with a seed that no player used.
`accuracy` runs only when it is named, since it rewrites the figures that the site shows.
"""

import json
import sys
import time
from collections.abc import Sequence
from itertools import product
from math import sqrt
from random import Random
from statistics import fmean, median, stdev

from threadpoolctl import threadpool_limits

from game import engine, mina
from game.engine import DECK, PRESETS, Kind, Move, Replay, Rules, View
from game.engine.cards import each
from game.mina.advice.review import (
    SLICE,
    Grade,
    Verdict,
    accuracy_of,
    grade_some,
    moments_of,
    split_of,
)
from game.mina.advice.review.levels import DATA
from game.mina.evaluation.prices import stake

DECKS_A_LEVEL = 12
EXPERT_ROUNDS = dict.fromkeys(PRESETS, 8) | {"classic": 24}
TRAILER = "trailer"


class Trial:
    """Rounds played and reviewed, with the CPU time of each slice."""

    def __init__(self) -> None:
        self.rng = Random("players")
        self.seconds: list[float] = []
        self.longest_wait = 0.0
        """From the start of a review until every seat has its first grade."""

    def round(
        self, rules: Rules, levels: Sequence[str], number: int, only_seat: int | None = None
    ) -> tuple[list[Grade], Replay]:
        rng = Random(number)
        # Every other round starts near the target, where the expert plays for the match.
        scores = [number % 2 * (rules.target - rng.randint(3, 8)) for _ in range(rules.sides)]
        opening = engine.open_round(
            rules, rng.sample(DECK, 52), number // 2 % rules.players, scores
        )
        replay = Replay(opening)
        while not replay.state.is_over:
            view = replay.view()
            replay = replay.play(_move(view, levels[view.seat], self.rng.getrandbits(31)))

        moments = moments_of(opening, replay.turns)
        graded = [moment for moment in moments if only_seat in (None, moment.view.seat)]
        grades: list[Grade] = []
        ply: int | None = 0
        wait = 0.0
        while ply is not None:
            started = time.process_time()
            some, ply = grade_some([moment for moment in graded if moment.ply >= ply], SLICE)
            self.seconds.append(time.process_time() - started)
            if len({grade.seat for grade in grades}) < rules.players:
                wait += self.seconds[-1]
            grades += some
        self.longest_wait = max(self.longest_wait, wait)
        return grades, replay

    def report(self) -> None:
        times = sorted(1000 * seconds for seconds in self.seconds)
        print(
            f"{len(times)} slices: median {median(times):.0f} ms, "
            f"p95 {times[len(times) * 95 // 100]:.0f} ms, longest {times[-1]:.0f} ms; "
            f"first grade within {1000 * self.longest_wait:.0f} ms"
        )


def _move(view: View, level: str, seed: int) -> Move:
    if level == TRAILER:
        return Move(Kind.TRAIL, next(each(view.hand)))
    return mina.choose(view, level, seed)


def _faults(rules: Rules, grades: Sequence[Grade]) -> str:
    verdicts = [grade.verdict(rules) for grade in grades]
    slips = verdicts.count(Verdict.INACCURACY)
    mistakes = verdicts.count(Verdict.MISTAKE) + verdicts.count(Verdict.BLUNDER)
    return (
        f"{len(grades)} choices, {slips} inaccuracies ({slips / len(grades):.1%}), "
        f"{mistakes} mistakes or blunders ({mistakes / len(grades):.1%})"
    )


def _mean(samples: Sequence[float]) -> str:
    """With its standard error."""
    return f"{fmean(samples):.1f} ± {stdev(samples) / sqrt(len(samples)):.1f}"


def levels(trial: Trial) -> None:
    """Each level against the casual one, with each deck from both seats so that luck cancels."""
    rules = Rules()
    for level in mina.LEVELS:
        own, splits = [], []
        for number, seat in product(range(DECKS_A_LEVEL), range(2)):
            players = ("casual", level) if seat else (level, "casual")
            grades, replay = trial.round(rules, players, number)
            own += [grade for grade in grades if grade.seat == seat]
            splits.append(split_of(rules, seat, engine.score_round(replay.state).points, grades))
        print(f"{level}: {_faults(rules, own)}")
        by_deck = list(zip(splits[::2], splits[1::2], strict=True))
        play = _mean([fmean(split.play for split in pair) for pair in by_deck])
        luck = _mean([fmean(split.luck for split in pair) for pair in by_deck])
        print(f"  a round: play {play}, luck {luck}", flush=True)


def accuracy(trial: Trial) -> None:
    """The same rounds, for the review to say which level a player's accuracy is like."""
    rules, means = Rules(), {}
    for level in mina.LEVELS:
        marks = []
        for number, seat in product(range(DECKS_A_LEVEL), range(2)):
            players = ("casual", level) if seat else (level, "casual")
            marks.append(accuracy_of(rules, trial.round(rules, players, number, seat)[0]))
        print(f"{level}: {_mean(marks)}", flush=True)
        means[level] = round(fmean(marks), 1)
    DATA.write_text(f"{json.dumps(means)}\n", encoding="utf-8")


def noise(trial: Trial) -> None:
    """The expert in every seat, so whatever is called a fault is the review's own noise."""
    for name, rounds in EXPERT_ROUNDS.items():
        rules = PRESETS[name]
        experts = ["expert"] * rules.players
        grades = [one for number in range(rounds) for one in trial.round(rules, experts, number)[0]]
        costs = sorted(grade.cost / stake(rules) for grade in grades)
        p98 = costs[len(costs) * 98 // 100]
        print(f"{name}: {_faults(rules, grades)}; p98 cost {p98:.2f} stakes", flush=True)


def crowded(trial: Trial) -> None:
    """Everyone only trails, so the table grows to 51 cards."""
    for name in ("classic", "royal", "draw", "partnership"):
        trial.round(PRESETS[name], [TRAILER] * PRESETS[name].players, 0)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (levels, noise, crowded, accuracy)}
    with threadpool_limits(1):
        for name in sys.argv[1:] or ("levels", "noise", "crowded"):
            print(f"{name.title()}:")
            parts[name](trial := Trial())
            trial.report()
