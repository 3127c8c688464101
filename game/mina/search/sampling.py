"""Sampling the hidden cards: whole states that agree with what a seat has seen."""

from collections import Counter
from random import Random

import numpy as np

from game.engine import DECK, Cards, State, View
from game.engine.cards import each
from game.mina.evaluation.arrays import DECK_CARDS, RANK_CARDS, Floats, Ints, count, spread
from game.mina.evaluation.prices import prices_for

# Drawing more hands than are needed, and keeping the most typical, steadies the average.
_DRAWN = 256
# For each hidden hand, the squared difference in traits that makes two draws 1/e alike.
_REACH = 5
# What a card that counts in a majority, and a point, add to a difference, against a rank's 1.
_FOR_A_RACE, _FOR_A_POINT = 0.4, 0.35


def sample_states(view: View, leanings: Floats, number: int, rng: Random) -> Counter[State]:
    """`number` states. Every owner of a build holds its card, and the rest follow the leanings."""
    generator = np.random.default_rng(rng.getrandbits(64))
    drawn = draw_hands(view, leanings, _DRAWN, generator)
    kept = drawn[:, _most_typical(_traits(view, drawn), number)]

    unseen = list(each(view.unseen))
    states: Counter[State] = Counter()
    for hands, times in Counter(map(tuple, kept.T.tolist())).items():
        # Only in Draw is a stock card seen before a play-out ends.
        if view.rules.draw:
            rng.shuffle(unseen)
        held = sum(hands)
        stock = [card for card in unseen if not card & held][: view.stock_size]
        states[state_with(view, hands, tuple(stock))] = times
    return states


def _traits(view: View, drawn: Ints) -> Floats:
    """A row for each draw, of what matters in its hands."""
    prices = prices_for(view)
    traits = [
        *np.minimum(count(drawn & RANK_CARDS[..., None]), 1),
        *(_FOR_A_RACE * count(drawn & race.cards) for race in prices.majorities),
        _FOR_A_POINT * prices.points(drawn) / prices.stake,
    ]
    scale = np.float32(_REACH * (view.rules.players - 1)) ** -0.5
    rows: Floats = np.concatenate(traits).T * scale
    return rows


def _most_typical(traits: Floats, number: int) -> list[int]:
    """Each next row is like many of them all, and unlike those already kept (kernel herding)."""
    products = traits @ traits.T
    squares = products.diagonal()
    likeness = np.exp(2 * products - squares - squares[:, None])
    to_all, to_kept = likeness.mean(0), np.zeros(len(traits))
    kept = []
    for places in range(1, number + 1):
        kept.append(int(np.argmax(to_all - to_kept / places)))
        to_kept += likeness[kept[-1]]
    return kept


def state_with(view: View, hands: tuple[Cards, ...], stock: tuple[Cards, ...] = ()) -> State:
    return State(
        rules=view.rules,
        hands=hands,
        loose=view.loose,
        builds=view.builds,
        stock=stock,
        piles=view.piles,
        sweeps=view.sweeps,
        last_capturer=view.last_capturer,
        turn=view.turn,
        dealer=view.dealer,
        scores=view.scores,
        carried=view.carried,
    )


def draw_hands(view: View, leanings: Floats, number: int, generator: np.random.Generator) -> Ints:
    """By seat, that many hands."""
    hands = np.zeros((view.rules.players, number), np.int64)
    hands[view.seat] = view.hand
    others = [seat for seat in range(view.rules.players) if seat != view.seat]

    def give(seat: int, among: Cards, size: int) -> None:
        free = spread(among & ~hands.sum(0))
        chance = generator.random((number, len(DECK)), np.float32)
        # The lowest few of these are a weighted draw without replacement (Pareto sampling).
        keys = np.where(free, chance / (1 - chance) * np.exp(-leanings[seat]), np.inf)
        hands[seat] |= DECK_CARDS[np.argsort(keys)[:, :size]].sum(1)

    owed = {seat: {build.value for build in view.builds if build.owner == seat} for seat in others}
    for seat in others:
        for value in sorted(owed[seat]):
            give(seat, view.unseen & view.rules.in_force.values.captors[value], 1)
    for seat in others:
        give(seat, view.unseen, view.hand_sizes[seat] - len(owed[seat]))
    return hands
