"""The games that Mina is trained on: Classic most, and all the rest with house rules mixed in."""

from dataclasses import replace
from random import Random
from typing import Any

from game.engine import DECK, PRESETS, Rules, State, open_round
from game.engine.rules import OPEN_SETTINGS
from game.engine.traditions import AMERICAN

_CLASSIC_SHARE = 0.36
# Against 1 for each of the other named games.
_WEIGHTS = {"spade-each": 0.3, "three-handed": 0.5, "four-handed": 0.5, "partnership": 1.5}
# Each way to vary a game, and how often. The other settings change no candidate move or lead.
_CHANGES: list[tuple[dict[str, Any], float]] = [
    ({"players": 3, "partners": False}, 0.06),
    ({"players": 4, "partners": False}, 0.05),
    ({"players": 4, "partners": True}, 0.06),
    ({"draw": True}, 0.08),
    ({"royal": True}, 0.08),
    ({"spades": "pips"}, 0.05),
    ({"sweeps": False}, 0.08),
    ({"strict_builds": True}, 0.08),
    ({"courts": "odd"}, 0.06),
    ({"courts": "any"}, 0.06),
    ({"open_builds": True}, 0.12),
    ({"partner_builds": True}, 0.3),
]


def draw_rules(rng: Random) -> Rules:
    if rng.random() < _CLASSIC_SHARE:
        return Rules()
    weights = [_WEIGHTS.get(name, 1) for name in PRESETS]
    [rules] = rng.choices(list(PRESETS.values()), weights)
    for change, chance in _CHANGES:
        is_allowed = rules.tradition == AMERICAN or set(change) <= set(OPEN_SETTINGS)
        if rng.random() < chance and is_allowed:
            rules = replace(rules, **change)
    return replace(rules, target=rules.usual_target)


def draw_openings(rounds: int, rng: Random) -> list[State]:
    """Rounds that differ only in their decks. In some games, the scores change what counts."""
    rules = draw_rules(rng)
    scores = [rng.randrange(rules.target) * (rng.random() < 0.7) for _ in range(rules.sides)]
    carried = [item.points * (rng.random() < 0.1) for item in rules.in_force.carrying]
    decks = (rng.sample(DECK, len(DECK)) for _ in range(rounds))
    return [open_round(rules, deck, rules.players - 1, scores, carried) for deck in decks]
