"""What is wrong with a move, in facts that its player could have seen."""

from collections.abc import Iterator

from game.engine import Cards, Kind, Move, View, is_sweep, words
from game.engine.cards import CAPTORS, each, union
from game.engine.scoring import card_points
from game.mina.threats import can_be_taken, sweepers

_MOST_NAMED = 4


def drawback(view: View, move: Move, better: Move) -> str:
    """One sentence on where a move falls short. It doesn't give the better move away."""
    return next(_drawbacks(view, move, better))


def _drawbacks(view: View, move: Move, better: Move) -> Iterator[str]:
    """Those that hold, the weightiest first."""
    if view.rules.sweeps and is_sweep(view, better) and not is_sweep(view, move):
        yield "It passes up a sweep."
    if (ranks := sweepers(view, move)) and not sweepers(view, better):
        yield f"It leaves a sweep for {words.a_captor(ranks[0])}."
    yield from _things_given(view, move, better)
    yield from _chances_missed(move, better)
    if view.rules.players == 2 and not view.stock_size:
        yield "Every card can be counted by now, and best play from here ends worse for you."
    if move.card != better.card:
        yield f"It spends {words.label(move.card)}, which the expert would keep for later."
    yield "Against the hands that the others might hold, the play that follows goes worse."


def _things_given(view: View, move: Move, better: Move) -> Iterator[str]:
    left, side_of = better.taken & ~move.taken, view.rules.side_of
    for build in view.builds:
        if build.cards & left and side_of(build.owner) != side_of(view.seat):
            yield f"It leaves the build of {build.value} for its owner to collect."
    if prizes := _scoring(view, left):
        yield f"It leaves the points in {_named(prizes)} on the table."
    if move.kind is Kind.TRAIL and _scoring(view, move.card) and can_be_taken(view, move):
        yield f"It puts the points in {words.label(move.card)} where another player may take them."
    if move.kind is Kind.BUILD and move.value != better.value and view.unseen & CAPTORS[move.value]:
        yield f"Another player may hold {words.a_captor(move.value)}, and take the build from you."


def _chances_missed(move: Move, better: Move) -> Iterator[str]:
    won, on_offer = _cards(move.cards), _cards(better.cards)
    match move.kind, better.kind:
        case Kind.CAPTURE, Kind.CAPTURE if better.cards.bit_count() > move.cards.bit_count():
            yield f"It wins {won} where you could win {on_offer}."
        case Kind.TRAIL | Kind.BUILD, Kind.CAPTURE:
            yield f"It passes up a capture of {on_offer}, which may not come again."
        case Kind.TRAIL, Kind.BUILD:
            yield f"It leaves {words.label(move.card)} loose, when a build could gather {on_offer}."
        case Kind.CAPTURE, Kind.BUILD:
            yield f"It takes {won} now, when a build promises more."


def _scoring(view: View, cards: Cards) -> Cards:
    return union(card for card in each(cards) if card_points(view.rules, card))


def _named(cards: Cards) -> str:
    return words.labels(cards) if cards.bit_count() <= _MOST_NAMED else _cards(cards)


def _cards(cards: Cards) -> str:
    return f"{words.number_word(cards.bit_count())} cards"
