"""The rating scale, Mina's places on it, and what one match does to a rating."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from math import log10
from typing import NamedTuple

from openskill.models import BradleyTerryFull

# A rating that is less certain than this is provisional.
ESTABLISHED_SIGMA = 150
# Matches between the same two people move their ratings this many times in any one period.
RATED_REPEATS = 3
REPEAT_PERIOD = timedelta(days=1)
# After that many in all, they count only while the two are this close. Or an account that always
# lost could raise another a little every day, without end.
WIDEST_GAP = 400
LEADERBOARD_PLACES = 100


class Rating(NamedTuple):
    mu: float
    """The best estimate of a player's strength."""
    sigma: float
    """Its standard deviation."""

    @property
    def points(self) -> int:
        """As it is shown."""
        return round(self.mu)

    @property
    def is_provisional(self) -> bool:
        return self.sigma > ESTABLISHED_SIGMA


NEWCOMER = Rating(1200, 300)

# This beta gives Elo's scale, on which 400 points are odds of ten to one. `verify` works every
# stored change out again with this model, so its numbers can't be altered.
_MODEL = BradleyTerryFull(mu=NEWCOMER.mu, sigma=NEWCOMER.sigma, beta=123, tau=8)

# The share of matches that each level won against the one below it, in `cassino arena`.
ARENA_SHARES = {"casual": 0.740, "strong": 0.749, "expert": 0.738}


def _lead_of(level: str) -> float:
    share = ARENA_SHARES[level]
    return 400 * log10(share / (1 - share))


# A newcomer is taken for the casual level's equal. The arena can't tell ratings ten points apart.
LEVEL_RATINGS = {
    level: Rating(round(NEWCOMER.mu + lead, -1), 0)
    for level, lead in {
        "beginner": -_lead_of("casual"),
        "casual": 0,
        "strong": _lead_of("strong"),
        "expert": _lead_of("strong") + _lead_of("expert"),
    }.items()
}


def rating_after(own: Rating, opponent: Rating, *, is_win: bool, is_early: bool = False) -> Rating:
    """A match left before a round was finished costs the leaver, but shows nobody's strength."""
    if is_early and is_win:
        return own
    teams = [[_MODEL.rating(*own)], [_MODEL.rating(*opponent)]]
    (rated,), _ = _MODEL.rate(teams, ranks=[0, 1] if is_win else [1, 0])
    return Rating(rated.mu, own.sigma if is_early else rated.sigma)


def are_far_apart(own: Rating, opponent: Rating) -> bool:
    return abs(own.points - opponent.points) > WIDEST_GAP


def is_past_the_cap(
    own: Rating, opponent: Rating, ended_at: datetime, counted: Sequence[datetime]
) -> bool:
    """`counted` has the times of the two's matches that moved their ratings, latest first.

    The result plays no part, so the cap favours neither the winner nor the loser.
    """
    if len(counted) < RATED_REPEATS:
        return False
    return are_far_apart(own, opponent) or counted[RATED_REPEATS - 1] > ended_at - REPEAT_PERIOD
