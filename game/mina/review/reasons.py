"""What is wrong with a move, in facts that its player could have seen."""

from collections.abc import Iterator

from game.engine import Cards, Kind, Move, View, words
from game.engine.cards import CAPTORS, each, union
from game.engine.scoring import card_points
from game.engine.state import table_of
from game.mina.threats import can_be_taken, sweepers

_MOST_NAMED = 4


def drawback(view: View, move: Move, better: Move) -> str:
    """One sentence on where a move falls short. It doesn't give the better move away."""
    return next(_drawbacks(view, move, better))


def _drawbacks(view: View, move: Move, better: Move) -> Iterator[str]:
    if _is_sweep(view, better) and not _is_sweep(view, move):
        yield "It passes up a sweep."
    if (ranks := sweepers(view, move)) and not sweepers(view, better):
        yield f"It leaves a sweep for {words.a_captor(ranks[0])}."
    if prizes := _scoring(view, better.taken & ~move.taken):
        yield f"It leaves the points in {_named(prizes)} on the table."
    if move.kind is Kind.TRAIL and _scoring(view, move.card) and can_be_taken(view, move):
        yield f"It puts the points in {words.label(move.card)} where another player may take them."
    if move.kind is Kind.BUILD and (captors := view.unseen & CAPTORS[move.value]):
        count, name = captors.bit_count(), words.rank_name(move.value)
        unseen = (
            f"One {name} is" if count == 1 else f"{words.number_word(count).title()} {name}s are"
        )
        if better.value != move.value:
            yield f"{unseen} still unseen, so the build may be taken from you."
    yield from _chances_missed(view, move, better)
    if view.rules.players == 2 and not view.stock_size:
        yield "Every card can be counted by now, and best play from here ends worse for you."
    yield "Over the hands that could be out against you, the play that follows goes worse."


def _chances_missed(view: View, move: Move, better: Move) -> Iterator[str]:
    card, side_of = words.label(move.card), view.rules.side_of
    for build in view.builds:
        is_theirs = side_of(build.owner) != side_of(view.seat)
        if is_theirs and build.cards & better.taken & ~move.taken:
            yield f"It leaves the build of {build.value} for its owner to collect."
    if better.kind is Kind.CAPTURE:
        if move.kind is not Kind.CAPTURE:
            yield f"It passes up a capture of {_cards(better.cards)}, which may not come again."
        if better.cards.bit_count() > move.cards.bit_count():
            yield f"It wins {_cards(move.cards)} where you could win {_cards(better.cards)}."
    if better.kind is Kind.BUILD and move.kind is Kind.TRAIL:
        yield f"It gives {card} away when a build could gather {_cards(better.cards)} for you."
    if better.kind is Kind.BUILD and move.kind is Kind.CAPTURE:
        yield f"It takes {_cards(move.cards)} now, when a build promises more."
    if move.card != better.card:
        yield f"It spends {card}, which is likely to do more for you later."


def _is_sweep(view: View, move: Move) -> bool:
    return view.rules.sweeps and move.kind is Kind.CAPTURE and move.taken == table_of(view)


def _scoring(view: View, cards: Cards) -> Cards:
    return union(card for card in each(cards) if card_points(view.rules, card))


def _named(cards: Cards) -> str:
    return words.labels(cards) if cards.bit_count() <= _MOST_NAMED else _cards(cards)


def _cards(cards: Cards) -> str:
    return f"{words.number_word(cards.bit_count())} cards"
