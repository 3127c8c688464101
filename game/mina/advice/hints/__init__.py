"""Hints: the expert's move, what speaks for it, and what is wrong with the tempting one.

Every claim comes from the player's own view and is checked with the engine. Where a sentence
says that something can't happen, it can't, whatever the hidden cards are.
"""

from typing import NamedTuple

from game.engine import Move, View, check
from game.engine.listing import is_forced
from game.mina.advice.clinching import clinches_match
from game.mina.advice.hints.comparison import compared
from game.mina.advice.hints.english import WORDINGS
from game.mina.advice.hints.temptation import tempting_move
from game.mina.advice.merits import forced, merits
from game.mina.advice.reasons import Reason
from game.mina.counting_out import counts_out
from game.mina.levels import choose


class Hint(NamedTuple):
    move: Move
    reason: Reason


def hint(view: View) -> Hint:
    """The seed is fixed, so asking again gives the same hint."""
    move = choose(view, "expert", seed="hint")
    return Hint(move, explain(view, move))


def explain(view: View, move: Move) -> Reason:
    """A few short sentences about any legal move."""
    check(view, move)
    if is_forced(view):
        winnings = merits(view, move)[:1] if move.taken else []
        return Reason([[forced(view, move), *winnings], [forced(view, move)]], WORDINGS, view.rules)
    is_decisive = counts_out(view, move) or clinches_match(view, move)
    tempting = None if is_decisive else tempting_move(view, move)
    good = merits(view, move, is_compared=tempting is not None)
    against = compared(view, move, tempting) if tempting else []
    if against and good[0].code == "plain_trail":
        good = []  # Nothing speaks for the trail but the other move's fault.
    drafts = [[*good, *against], [*good[:1], *against], against or good[:1]]
    return Reason(drafts, WORDINGS, view.rules)
