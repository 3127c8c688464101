"""What is wrong with a move, in facts that its player could have seen."""

from collections.abc import Iterator

from game.engine import Kind, Move, View, is_sweep
from game.engine.cards import CAPTORS
from game.engine.sentences import Sentence, Wording, say
from game.engine.sentences import gettext_noop as _
from game.engine.state import owner_after
from game.mina.advice.reasons import Reason
from game.mina.advice.threats import can_be_taken, is_theirs, scoring, sweepers
from game.mina.counting_out import counts_out

WORDINGS: dict[str, Wording] = {
    "misses_counting_out": _("It passes up counting out, which would have won the match."),
    "misses_sweep": _("It passes up a sweep."),
    "allows_sweep": _("It leaves a sweep for {rank:a rank}."),
    "misses_build": _("It leaves the build of {value} for its owner to collect."),
    "misses_points": _("It leaves the points in {cards:cards} on the table."),
    "trails_points": _("It puts the points in {card:cards} where another player may take them."),
    "risks_build": _("Another player may hold {rank:a rank}, and take the build from you."),
    "wins_less": _("It wins {count:card} where you could win {more:card}."),
    "misses_capture": _("It passes up a capture of {more:card}, which may not come again."),
    "trails_for_build": _("It leaves {card:cards} loose, when a build could gather {more:card}."),
    "takes_for_build": _("It takes {count:card} now, when a build promises more."),
    "miscounts": _("Every card can be counted by now, and best play from here ends worse for you."),
    "spends_card": _("It spends {card:cards}, which the expert would keep for later."),
    "goes_worse": _(
        "Against the hands that the others might hold, the play that follows goes worse."
    ),
}


def drawback(view: View, move: Move, better: Move) -> Reason:
    """One sentence on where a move falls short. It doesn't give the better move away."""
    return Reason.of([next(_drawbacks(view, move, better))], WORDINGS)


def _drawbacks(view: View, move: Move, better: Move) -> Iterator[Sentence]:
    """Those that hold, the weightiest first."""
    if counts_out(view, better) and not counts_out(view, move):
        yield say("misses_counting_out")
    if view.rules.sweeps and is_sweep(view, better) and not is_sweep(view, move):
        yield say("misses_sweep")
    if (ranks := sweepers(view, move)) and not sweepers(view, better):
        yield say("allows_sweep", rank=ranks[0])
    yield from _things_given(view, move, better)
    yield from _chances_missed(move, better)
    if view.rules.players == 2 and not view.stock_size:
        yield say("miscounts")
    if move.card != better.card:
        yield say("spends_card", card=move.card)
    yield say("goes_worse")


def _things_given(view: View, move: Move, better: Move) -> Iterator[Sentence]:
    left = better.taken & ~move.taken
    for build in view.builds:
        if build.cards & left and is_theirs(view, build):
            yield say("misses_build", value=build.value)
    if prizes := scoring(view, left):
        yield say("misses_points", cards=prizes)
    if move.kind is Kind.TRAIL and scoring(view, move.card) and can_be_taken(view, move):
        yield say("trails_points", card=move.card)
    is_own_build = move.kind is Kind.BUILD and owner_after(view, move) == view.seat
    if is_own_build and move.value != better.value and view.unseen & CAPTORS[move.value]:
        yield say("risks_build", rank=move.value)


def _chances_missed(move: Move, better: Move) -> Iterator[Sentence]:
    count, more = move.cards.bit_count(), better.cards.bit_count()
    match move.kind, better.kind:
        case Kind.CAPTURE, Kind.CAPTURE if more > count:
            yield say("wins_less", count=count, more=more)
        case Kind.TRAIL | Kind.BUILD, Kind.CAPTURE:
            yield say("misses_capture", more=more)
        case Kind.TRAIL, Kind.BUILD:
            yield say("trails_for_build", card=move.card, more=more)
        case Kind.CAPTURE, Kind.BUILD:
            yield say("takes_for_build", count=count)
