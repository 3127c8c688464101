"""What both networks are told about the game. In Classic, every number is 0."""

from functools import lru_cache

import numpy as np

from game.engine import Rules
from game.engine.cards import HIGH_ACE
from game.mina.evaluation.arrays import Floats
from game.mina.evaluation.prices import Prices

# Classic's points for most cards, for most spades and for all its prize cards.
_CLASSIC = 3, 1, 7


@lru_cache(1 << 8)
def settings_of(rules: Rules, prices: Prices) -> Floats:
    tradition = rules.in_force
    first, second, *_ = *(majority.points for majority in prices.majorities), 0, 0
    prizes = sum(cards.bit_count() * points for cards, points in prices.prizes)
    items = np.array([first, second, prizes]) / prices.stake / _CLASSIC - 1
    settings = [
        *(rules.players == 3, rules.players == 4, rules.partners, rules.draw),
        *(not tradition.values.valueless, tradition.values.highest > HIGH_ACE),
        *(not tradition.has_builds, not tradition.may_raise_own, tradition.must_match),
        *(rules.strict_builds, rules.open_builds, rules.partner_builds and rules.partners),
        *(rules.courts == "odd", rules.courts == "any"),
        *(*items, prices.sweep / prices.stake - 1, prices.last_capture, prices.head_start / 4),
    ]
    return np.array(settings, np.float32)
