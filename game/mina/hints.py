"""Hints: the expert's move, and a sentence of facts that speak for it.

Every claim comes from the player's own view and is checked with the engine. Where a sentence
says that something can't happen, it can't, whatever the hidden cards are.
"""

from collections.abc import Iterator
from typing import NamedTuple

from game.engine import Cards, Kind, Move, Rules, View, check, is_sweep, words
from game.engine.candidates import candidate_captures, trails
from game.engine.cards import (
    ACES,
    BIG_CASSINO,
    CAPTORS,
    LITTLE_CASSINO,
    OF_RANK,
    PRIZES,
    SPADES,
    each,
    rank_of,
    total_of,
    union,
)
from game.engine.scoring import CARDS_TO_CLINCH, SPADES_TO_CLINCH, card_points, pooled
from game.engine.state import table_of
from game.mina.levels import choose
from game.mina.threats import can_be_raised, can_be_taken, sweepers

_CASSINOS = {BIG_CASSINO: "Big Cassino", LITTLE_CASSINO: "Little Cassino"}


class Hint(NamedTuple):
    move: Move
    reason: str


def hint(view: View) -> Hint:
    """The seed is fixed, so asking again gives the same hint."""
    move = choose(view, "expert", seed="hint")
    return Hint(move, explain(view, move))


def explain(view: View, move: Move) -> str:
    """One sentence about any legal move."""
    check(view, move)
    if move.kind is Kind.CAPTURE:
        return _capture_reason(view, move)
    if move.kind is Kind.BUILD:
        return next(_build_reasons(view, move))
    return next(_trail_reasons(view, move))


def _capture_reason(view: View, move: Move) -> str:
    winnings = f"Takes {_winnings(view.rules, move)}"
    outcome = next(_capture_outcomes(view, move), None)
    return f"{winnings}, {outcome}." if outcome else f"{winnings}."


def _winnings(rules: Rules, move: Move) -> str:
    """What reaches the pile, which includes the card played."""
    cards = move.cards
    named = [name for card, name in _CASSINOS.items() if card & cards]
    if cards & ACES:
        named.append(_counted(cards & ACES, "ace"))
    if spades := cards & SPADES & ~PRIZES:
        named.append(_counted(spades, "other spade" if cards & SPADES & PRIZES else "spade"))

    size = _counted(cards, "card")
    if rules.spades != "majority" and (points := card_points(rules, cards)):
        size += f" worth {points} point{'s' * (points > 1)}"
    counting = f"counting your {words.label(move.card)}"
    return f"{words.listed(named)} ({size}, {counting})" if named else f"{size} ({counting})"


def _capture_outcomes(view: View, move: Move) -> Iterator[str]:
    rules = view.rules
    pile = pooled(rules, view.piles)[rules.side_of(view.seat)]
    won = pile | move.cards
    if rules.sweeps and is_sweep(view, move):
        yield "and sweeps the table for a point"
    if pile.bit_count() < CARDS_TO_CLINCH <= won.bit_count():
        yield "which makes sure of most cards"
    spades_before, spades_after = (pile & SPADES).bit_count(), (won & SPADES).bit_count()
    if rules.spades == "majority" and spades_before < SPADES_TO_CLINCH <= spades_after:
        yield "which makes sure of most spades"
    if not view.stock_size and sum(view.hand_sizes) == 1 and not is_sweep(view, move):
        yield "and the last capture also wins what is left on the table"
    for build in view.builds:
        if build.cards & move.taken and rules.side_of(build.owner) != rules.side_of(view.seat):
            yield f"and steals the build of {build.value}"
    for other in candidate_captures(view):
        is_more = other.card == move.card and other.taken & move.taken == move.taken
        if is_more and not sweepers(view, move) and (values := sweepers(view, other)):
            yield f"since taking more would leave a sweep for {words.a_captor(values[0])}"


def _build_reasons(view: View, move: Move) -> Iterator[str]:
    value, captors = move.value, CAPTORS[move.value]
    if not view.unseen & captors:
        unless = " unless it is raised" if can_be_raised(view, move) else ""
        yield f"{_all_seen(view, value)}, so this build can't be captured by anyone else{unless}."

    kept = f"your {words.rank_name(value)}"
    for build in view.builds:
        is_theirs = view.rules.side_of(build.owner) != view.rules.side_of(view.seat)
        if build.cards & move.taken and build.value != value and is_theirs:
            yield f"Raises the build of {build.value} to {value} and takes it over for {kept}."
    gathers = f"Gathers {_winnings(view.rules, move)} for {kept}"
    if total_of(move.cards) != value:
        yield f"{gathers}, in a multiple build that nobody can raise."
    if (view.unseen & captors).bit_count() == 1:
        yield f"{gathers}, and only one other {words.rank_name(value)} is still unseen."
    yield f"{gathers} to capture later."


def _all_seen(view: View, value: int) -> str:
    name, others = words.rank_name(value), CAPTORS[value] & ~view.hand
    if not others or others & table_of(view):
        return f"Nobody else can hold {words.a_captor(value)}"
    if others.bit_count() == 1:
        return f"The other {name} is gone"
    return f"The other {_counted(others, name)} are gone"


def _trail_reasons(view: View, move: Move) -> Iterator[str]:
    label, kept = words.label(move.card), view.hand ^ move.card
    captures = candidate_captures(view)
    if not kept:
        yield f"{label} is the only card in your hand{'' if captures else ', and takes nothing'}."
    if not sweepers(view, move):
        yield from _sweeps_avoided(view, [*captures, *trails(view)])
    if kept & OF_RANK[rank_of(move.card)]:
        name = words.rank_name(rank_of(move.card))
        yield f"You hold another {name}, which can take {label} back if it stays."
    if not can_be_taken(view, move):
        yield f"No unseen card can capture {label} from this table."
    for capture in candidate_captures(view._replace(hand=kept, loose=view.loose | move.card)):
        if capture.taken & move.card:
            yield f"Sets up {words.labels(capture.taken)} for your {words.label(capture.card)}."
    scoring = union(card for card in each(kept) if card_points(view.rules, card))
    if scoring and not card_points(view.rules, move.card):
        yield f"Keeps the points in {words.labels(scoring)} off the table, as {label} has none."
    if not captures:
        yield f"You have nothing to capture, and trailing {label} keeps {words.labels(kept)}."
    yield f"Trailing {label} keeps {words.labels(kept)} for later."


def _sweeps_avoided(view: View, others: list[Move]) -> Iterator[str]:
    for other in others:
        if ranks := sweepers(view, other):
            card = words.label(other.card)
            doing = f"Taking {words.labels(other.taken)} with" if other.taken else "Trailing"
            yield f"{doing} {card} would leave a sweep for {words.a_captor(ranks[0])}."


def _counted(cards: Cards, noun: str) -> str:
    number = cards.bit_count()
    return f"{words.number_word(number)} {noun}{'s' * (number != 1)}"
