"""Reading a Classic opponent: how well a whole hand fits the way that this deal was played.

The guesser judges each card alone. The reader is shown a hand, and what else that hand could have
done on each turn: someone who held a 3 and an 8 would hardly have trailed the 3 beside a 5. Its
answer is the log of how much likelier the hand is than chance alone would make it.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from game.engine import Rules, View
from game.engine.cards import ALL_CARDS, BIG_CASSINO, FACES, LITTLE_CASSINO, RANKS, SPADES, union
from game.engine.rules import HAND_SIZE
from game.engine.state import table_of
from game.mina.arrays import RANK_CARDS, VALUES, Floats, Ints, count, floats, points, total
from game.mina.captures import largest_captures
from game.mina.features import Rows
from game.mina.guesses import this_deal

# After a fourth turn there is no hand left to read.
_TURNS = HAND_SIZE - 1
_RANKS = VALUES[: len(RANKS)]
_IS_NUMBER = RANK_CARDS & FACES == 0


def is_readable(view: View) -> bool:
    """Whether the opponent has played in this deal, and every one of those turns was watched."""
    watched = sum(turn.seat != view.seat for turn in this_deal(view))
    return 0 < watched == HAND_SIZE - view.hand_sizes[1 - view.seat] <= _TURNS


def clues_of(views: Sequence[View], hands: Ints) -> Floats:
    """A row for each of each view's hands. In every view the opponent has had as many turns."""
    rules = views[0].rules
    turns = np.concatenate(list(zip(*map(_turns_of_opponent, views), strict=True)))
    played = len(turns) // len(views)
    blocks = np.split(_turn_clues(rules, np.tile(hands, (played, 1)), *turns.T), played, axis=1)
    blocks += [np.zeros_like(blocks[0])] * (_TURNS - played)
    whole: Rows = [
        *count(hands & RANK_CARDS[..., None]),
        hands & BIG_CASSINO != 0,
        hands & LITTLE_CASSINO != 0,
        np.array([[view.seat == view.dealer] for view in views]),
        np.array([[view.stock_size / 40] for view in views]),
    ]
    clues = np.concatenate([*blocks, _stacked(whole, hands)])
    return clues.reshape(len(clues), -1).T


def _turns_of_opponent(view: View) -> Iterator[tuple[int, ...]]:
    """Latest first, as the numbers that `_turn_clues` takes."""
    hidden = ALL_CARDS & ~(table_of(view) | union(view.piles))
    played, own_size = 0, view.hand_sizes[view.seat]
    for turn in reversed(this_deal(view)):
        _, card, taken, value = turn.move
        hidden |= card
        if turn.seat == view.seat:
            own_size += 1
            continue
        played |= card
        built = [0] * len(RANKS)
        for build in turn.builds:
            built[build.value - 1] |= build.cards
        owned = union(build.cards for build in turn.builds if build.owner == turn.seat)
        yield card, taken, value, played, hidden, own_size, turn.loose, owned, *built


def _turn_clues(rules: Rules, hands: Ints, *numbers: Ints) -> Floats:
    """The axes are any ranks, then the turns, then the hands for each turn."""
    card, taken, value, played, hidden, own_size, loose, owned, *by_rank = (
        column[:, None] for column in numbers
    )
    built, ranks = np.array(by_rank), RANK_CARDS[..., None]
    trails, builds = taken == 0, value > 0
    is_played = card & ranks != 0
    table = loose | built.sum(0)

    # What each rank takes: now, after the move, and after a trail of each rank.
    spare = ranks & ~loose & -(ranks & ~loose)
    tables = np.array([loose, loose & ~taken | card * trails, *(loose | spare)])
    takes = largest_captures(rules, tables.ravel())[: len(RANKS)].reshape(-1, *tables.shape)
    takes |= built[:, None]
    now, later = takes[:, 0], takes[:, 1] & ~taken
    later |= (card | taken) * (value == _RANKS[..., None])
    opened = takes[:, 2:]
    raises = (_RANKS - _RANKS.T)[..., None, None]
    is_single = total(built) == _RANKS[..., None]
    raised = (built * is_single)[np.maximum(raises[..., 0, 0] - 1, 0)] * (raises > 0)
    gathered = opened * ((opened & ranks != 0) & (raises > 0)) | raised
    buildable = _worth(rules, gathered | spare * (gathered != 0)) * _IS_NUMBER[..., None, None]

    hand = hands | played
    rest = hand ^ card
    held, kept = count(hand & ranks), rest & ranks != 0
    unseen = count(hidden & ranks) - held
    odds = 1 - (1 - floats(own_size) / (count(hidden) - count(hand))) ** unseen
    own_worth = _worth(rules, rest & ranks) / np.maximum(held - is_played, 1)
    offer = (_worth(rules, now) + own_worth) * (now != 0) * kept
    next_offer = (_worth(rules, later) + own_worth) * (later != 0) * kept
    doubled = (_worth(rules, now) + 0.4) * (now != 0) * (held > 1) * _IS_NUMBER[..., None]
    build = np.maximum((buildable * (held > 0)).max(1) * (held > 0), doubled)
    same_card_build = (buildable * is_played).max(1) * kept
    threats = _worth(rules, opened) + 0.2 * floats(opened != 0) + (opened == table | spare)
    risks = np.einsum("vrt,vth->rth", threats[..., 0], odds)
    played_risk = (risks * is_played).sum(0)
    safer = (played_risk + _worth(rules, card) / 2 - risks - own_worth / 2) * kept

    clues: Rows = [
        trails,
        builds,
        ~trails & ~builds,
        _worth(rules, taken),
        _worth(rules, card),
        card & FACES != 0,
        total(card) / 10,
        taken == table,
        owned != 0,
        owned & taken != 0,
        table & ~loose & ~owned != 0,
        played_risk,
        (odds * is_played).sum(0),
        (odds * (value == _RANKS[..., None])).sum(0),
        (_worth(rules, now) * is_played).sum(0),
        *(
            (gain * weight).max(0)
            for gain in (offer * ~is_played, next_offer, build, same_card_build)
            for weight in (1, odds, 1 - odds)
        ),
        (offer > 0).sum(0),
        (offer * (ranks & FACES != 0)).sum(0),
        (kept & (now == table) & (now != 0)).any(0),
        (kept & (built & ~owned != 0)).any(0),
        np.where(kept, safer, -1).max(0),
        safer.sum(0),
        (kept & is_played).any(0),
        builds & ~(kept & (value == _RANKS[..., None])).any(0),
        (held > 1).sum(0),
        (kept * (unseen == 0)).sum(0),
        (kept * odds).sum(0),
        count(rest & FACES),
        count(rest & SPADES),
        points(rules, rest),
        count(rest & (card - 1)),
    ]
    return _stacked(clues, hands)


def _stacked(clues: Rows, hands: Ints) -> Floats:
    """A clue that is the same for every hand is repeated for each."""
    stack = np.empty((len(clues), *hands.shape), np.float32)
    for row, clue in zip(stack, clues, strict=True):
        row[:] = clue
    return stack


def _worth(rules: Rules, cards: Ints) -> Floats:
    return points(rules, cards) + 0.2 * (count(cards) + count(cards & SPADES))
