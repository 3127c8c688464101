"""Shorthand for laying out small positions, so that a test reads like its rule."""

from dataclasses import replace
from itertools import product
from random import Random

import pytest

from game import engine
from game.engine import DECK, IllegalMove, Replay, Rules
from game.engine.notation import parse_cards
from game.engine.traditions import AMERICAN, TRADITIONS

_GAMES = [
    Rules(
        players=players,
        partners=partners,
        spades=spades,
        **dict(
            zip(("royal", "draw", "sweeps", "strict_builds", "full_captures"), flags, strict=True)
        ),
    )
    for players, partners in [(2, False), (3, False), (4, False), (4, True)]
    for spades in ("majority", "pips", "each")
    for flags in product([False, True], repeat=5)
]
HOUSE_RULES = [
    dict(
        zip(
            ("courts", "open_builds", "partner_builds", "cancel_sweeps", "count_out"),
            values,
            strict=True,
        )
    )
    for values in product(("one", "odd", "any"), *[(False, True)] * 4)
]
ABROAD = [
    Rules(tradition=name, players=players, partners=partners, draw=draw, full_captures=full)
    for name in TRADITIONS
    if name != AMERICAN
    for players, partners in [(2, False), (3, False), (4, False), (4, True)]
    for draw, full in product([False, True], repeat=2)
]
ALL_MIXES = [replace(game, **house) for game in _GAMES for house in HOUSE_RULES] + ABROAD
# Each game once, and with eight games each set of house rules. The slow tests take all mixes.
EVERY_MIX = [
    replace(game, **house)
    for game, house in zip(_GAMES, Random(0).sample(HOUSE_RULES * 8, len(_GAMES)), strict=True)
] + ABROAD


def cards(text):
    return parse_cards(text.split())


def position(hands, loose="", builds=(), *, stock="", piles=None, rules=None, **fields):
    """Seats are divided by `/`, and a build is (value, cards, owner)."""
    hands = [hand.split() for hand in hands.split("/")]
    if piles is not None:
        fields["piles"] = [pile.split() for pile in piles.split("/")]
    return engine.read_position(
        {
            "rules": {"players": len(hands), **(rules or {})},
            "hands": hands,
            "loose": loose.split(),
            "builds": [
                {"value": value, "cards": built.split(), "owner": owner}
                for value, built, owner in builds
            ],
            "stock": stock.split(),
            **fields,
        }
    )


def after(state, *moves):
    return Replay(state).play_all(moves).state


def refusal(state, move):
    with pytest.raises(IllegalMove) as caught:
        engine.play(state, engine.parse_move(move))
    return caught.value.code, caught.value.message


def listed(state):
    return {engine.write_move(move) for move in engine.legal_moves(state)}


def opening(rules, seed):
    rng = Random(seed)
    return engine.open_round(rules, rng.sample(DECK, 52), rng.randrange(rules.players))


def crowded(hand, **rules):
    """Every card that is not in the mover's hand lies loose."""
    loose = [text for text in map(engine.write_card, DECK) if text not in hand.split()]
    return position(f"{hand} /", " ".join(loose), rules=rules)
