"""The findings that a review tells, in words that don't give the better move away."""

from game.engine import Move, View
from game.engine.sentences import Sentence, Wording, say
from game.engine.sentences import gettext_noop as _
from game.mina.advice.findings import shortfalls
from game.mina.advice.reasons import Reason

WORDINGS: dict[str, Wording] = {
    "misses_counting_out": _(
        "It passes up reaching the target score, which would have won the match."
    ),
    "misses_sweep": _("It passes up taking the whole table, a {sweep}."),
    "leaves_sweep": _("It lets anyone with {rank:a rank} take the whole table, a {sweep}."),
    "leaves_build": _("It leaves the build of {value} for its owner to collect."),
    "misses_points": _("It leaves the points in {cards:cards} on the table."),
    "trails_points": _("It puts the points in {card:cards} where another player may take them."),
    "build_at_risk": _("Another player may hold {rank:a rank}, and take the build from you."),
    "fewer_cards": _("It wins {count:card} where you could win {more:card}."),
    "misses_capture": _("It passes up a capture of {more:card}, which may not come again."),
    "misses_building": _("It just lays {card:cards} down, when a build could gather {more:card}."),
    "build_wins_more": _("It takes {count:card} now, when a build promises more."),
    # For a move with none of those faults.
    "miscounts": _(
        "Every card is known by now, and if both play their best, this ends worse for you."
    ),
    "spends_card": _("It spends {card:cards}, which the expert would keep for later."),
    "goes_worse": _(
        "Tried against the cards that the others might hold, it scores less on average."
    ),
}


def drawback(view: View, move: Move, better: Move) -> Reason:
    """One sentence on where a move falls short."""
    found = (one for one in shortfalls(view, move, better) if one.code in WORDINGS)
    return Reason([[next(found, _in_general(view, move, better))]], WORDINGS, view.rules)


def _in_general(view: View, move: Move, better: Move) -> Sentence:
    if view.rules.players == 2 and not view.stock_size:
        return say("miscounts")
    return say("spends_card", card=move.card) if move.card != better.card else say("goes_worse")
