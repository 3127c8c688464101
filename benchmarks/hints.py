"""How often a hint answers the tempting move, and how long it takes: `python benchmarks/hints.py`.

The first seat follows its hints against the casual level, and every seat's turn gets a hint.
"""

import time
from collections import Counter
from collections.abc import Iterator
from random import Random

from threadpoolctl import threadpool_limits

from game import engine, mina
from game.engine import DECK, PRESETS, Replay, Rules, View
from game.mina.advice.hints.temptation import tempting_move
from game.mina.arena.reports import timings

ROUNDS = 3
ANSWERS = {
    "close": "only that the two are close",
    "level": "only that the two are close",
    "tests_a_little_worse": "only that it does worse",
    "tests_worse": "only that it does worse",
    "ends_worse": "only that it does worse",
}


def hints_in(rules: Rules, rng: Random) -> Iterator[tuple[View, mina.Hint, float]]:
    replay = Replay(engine.open_round(rules, rng.sample(DECK, 52), rng.randrange(rules.players)))
    while not replay.state.is_over:
        view, start = replay.view(), time.process_time()
        hint = mina.hint(view)
        yield view, hint, time.process_time() - start
        replay = replay.play(mina.choose(view, "casual") if view.seat else hint.move)


def main() -> None:
    rng, answers, seconds, longest = Random(2026), Counter[str](), [], 0
    for rules in [*PRESETS.values()] * ROUNDS:
        for view, (move, reason), took in hints_in(rules, rng):
            seconds.append(took)
            longest = max(longest, len(str(reason)))
            if tempting := tempting_move(view, move):
                codes = [code for code, facts in reason.sentences if facts.get("other") == tempting]
                answers[ANSWERS.get(codes[0], "a concrete fact") if codes else "nothing"] += 1
                answers["of which a close call"] += reason.sentences[-1].code == "still_close"

    declined = answers.total() - answers["of which a close call"]
    print(f"{len(seconds)} hints, the longest of {longest} characters: {timings(seconds)}")
    print(f"{declined} declined the tempting move, and said of it:")
    for answer, count in answers.most_common():
        print(f"{count / declined:6.1%}  {answer}")


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
