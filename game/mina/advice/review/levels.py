"""Which of Mina's levels an accuracy is like. `benchmarks/review.py accuracy` measures theirs."""

import json
from functools import cache
from pathlib import Path

DATA = Path(__file__).with_name("accuracies.json")


@cache
def level_accuracies() -> dict[str, float]:
    """In Classic, from the weakest up."""
    return dict(json.loads(DATA.read_text(encoding="utf-8")))


def level_like(accuracy: float) -> str | None:
    """The nearest, or none if it is more than half a level below the weakest."""
    means = level_accuracies()
    weakest, second, *_ = means.values()
    if accuracy < weakest - (second - weakest) / 2:
        return None
    return min(means, key=lambda level: abs(means[level] - accuracy))
