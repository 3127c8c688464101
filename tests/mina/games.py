"""Seeded positions for Mina to face: from play, and composed at random."""

from functools import cache
from random import Random

from game import engine
from game.engine import DECK, Replay, write_card
from tests.engine.tables import EVERY_MIX, opening, position


@cache
def round_of(rules, seed):
    """Each position of a round in which the players mostly capture, and otherwise do anything."""
    rng, replay, history = Random(seed), Replay(opening(rules, seed)), []
    while not replay.state.is_over:
        history.append(replay)
        moves = engine.candidate_moves(replay.state)
        replay = replay.play(moves[0] if rng.random() < 0.5 else rng.choice(moves))
    return history


def from_play(number, seed):
    """Positions from that many different mixes of settings."""
    rng = Random(seed)
    return [rng.choice(round_of(rules, 0)) for rules in rng.sample(EVERY_MIX, number)]


def composed(seed):
    """Uneven, empty or oversized hands, a short stock, and most cards out of play."""
    rng = Random(seed)
    rules = rng.choice(EVERY_MIX)
    deck = [write_card(card) for card in rng.sample(DECK, 52)]

    def take(*sizes):
        return [deck.pop() for _ in range(rng.choice(sizes))]

    return engine.read_position(
        {
            "rules": rules.as_dict(),
            "hands": [take(1, 2, 7), *(take(0, 1, 1, 2, 6) for _ in range(rules.players - 1))],
            "loose": take(0, 1, 3, 6),
            "stock": take(0, 0, 1, 3, 9),
            "dealer": rng.randrange(rules.players),
        }
    )


def last_deal(hands, loose, pile, **fields):
    """Seat 0 has the given pile, and seat 1, who captured last, has every card not named."""
    named = f"{hands} {loose} {pile}".split()
    rest = " ".join(card for card in map(write_card, DECK) if card not in named)
    return position(hands, loose, piles=f"{pile} / {rest}", last_capturer=1, **fields)


def opening_with(hand, loose, rules=engine.PRESETS["classic"], scores=None):
    """A first deal that gives seat 0 this hand and this table."""
    mine, table = ([engine.parse_card(card) for card in text.split()] for text in (hand, loose))
    rest = [card for card in DECK if card not in mine + table]
    others = 2 * (rules.players - 1)
    first = [*mine[:2], *rest[:others], *table[:2]]
    second = [*mine[2:], *rest[others : 2 * others], *table[2:]]
    return engine.open_round(rules, first + second + rest[2 * others :], rules.players - 1, scores)


def view(state):
    return Replay(state).view()
