"""The figures of a contest, with their uncertainty."""

from collections.abc import Sequence
from math import sqrt

import numpy as np

from game.mina.arena.matches import Mirror

_Z_95 = 1.96


def report(names: Sequence[str], mirrors: Sequence[Mirror]) -> str:
    matches = sum(mirror.matches for mirror in mirrors)
    wins = sum(mirror.wins for mirror in mirrors)
    low, high = share_interval(mirrors)
    lead, error = _ratio([m.lead for m in mirrors], [m.rounds for m in mirrors])
    lines = [
        f"{names[0]} won {wins:,} of {matches:,} matches against {names[1]}",
        f"Win share: {wins / matches:.1%} (95% interval {low:.1%} to {high:.1%})",
        f"Lead a round: {lead:+.2f}" + (f" ± {_Z_95 * error:.2f}" if error else ""),
    ]
    for player, name in enumerate(names):
        seconds = [taken for mirror in mirrors for taken in mirror.seconds[player]]
        lines.append(f"Time a move, {name}: {timings(seconds)}")
    return "\n".join(lines)


def timings(seconds: Sequence[float]) -> str:
    ms = 1000 * np.array(seconds)
    return f"mean {ms.mean():.1f} ms, p95 {np.percentile(ms, 95):.1f} ms, worst {ms.max():.1f} ms"


def share_interval(mirrors: Sequence[Mirror]) -> tuple[float, float]:
    """Wilson's interval, on the number of independent matches that the mirrors are worth."""
    share, error = _ratio([m.wins for m in mirrors], [m.matches for m in mirrors])
    # Mirrors that all came out alike say nothing of their spread, so each counts as one match.
    worth = share * (1 - share) / error**2 if error else len(mirrors)
    pull = _Z_95**2 / worth
    middle = (share + pull / 2) / (1 + pull)
    reach = sqrt(pull * share * (1 - share) + pull**2 / 4) / (1 + pull)
    return max(middle - reach, 0), min(middle + reach, 1)


def _ratio(amounts: Sequence[float], counts: Sequence[int]) -> tuple[float, float]:
    """The overall rate and its standard error, by mirrors, since their matches share decks."""
    rate = sum(amounts) / sum(counts)
    if len(counts) < 2:
        return rate, 0
    spread = np.std(np.array(amounts) - rate * np.array(counts), ddof=1)
    return rate, round(float(spread) * sqrt(len(counts)) / sum(counts), 12)
