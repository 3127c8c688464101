"""Setting a move against the tempting one: by counting to the end if possible, else by trials."""

from collections.abc import Iterable
from contextlib import suppress

from game.engine import Move, Replay, View
from game.engine.sentences import Fact, Sentence, say
from game.mina.advice.findings import shortfalls, shortfalls_at_end
from game.mina.advice.hints.english import WORDINGS
from game.mina.advice.solving import Shortfall, solved_shortfalls
from game.mina.evaluation.prices import stake
from game.mina.expert import appraise
from game.mina.levels import choose
from game.mina.search.endgame import OverBudget, solvers_for
from game.mina.search.sampling import state_with

# In stakes. The review calls a move that costs less than `CLOSE` good.
LEVEL, CLOSE = 0.1, 0.3
# Findings that are worth giving only when the moves are too far apart to be called close.
_SLIGHT = ("nothing_next", "spends_for_little")


def compared(view: View, move: Move, tempting: Move) -> list[Sentence]:
    """What is wrong with the tempting move, or that the two are close. Nothing if it is better."""
    if solved := solved_shortfalls(view, [tempting], move, exactly=True):
        with suppress(OverBudget):
            return _counted_out(view, move, tempting, solved[tempting])

    ours, theirs = appraise(view, [move, tempting], seed="hint")
    gap = (ours - theirs) / stake(view.rules)
    # If the expert plays it all the same, her two looks disagree, and neither move is clearly best.
    if gap <= -CLOSE and move != choose(view, "expert", seed="hint"):
        return []
    objection = _weightiest(shortfalls(view, tempting, move), other=tempting)
    if objection and (gap >= CLOSE or objection.code not in _SLIGHT):
        return [objection] if gap > LEVEL else [objection, say("still_close")]
    if gap < CLOSE:
        return [say("close", other=tempting)]
    if ours - theirs < 1:
        return [say("tests_a_little_worse", other=tempting)]
    return [say("tests_worse", other=tempting, points=round(ours - theirs))]


def _weightiest(findings: Iterable[Sentence], **more: Fact) -> Sentence | None:
    """The first that a hint has words for."""
    return next((say(code, **more, **facts) for code, facts in findings if code in WORDINGS), None)


def _counted_out(view: View, move: Move, tempting: Move, shortfall: Shortfall) -> list[Sentence]:
    if shortfall.is_decisive:
        return [say("ends_match_worse", other=tempting)]
    if (gap := int(shortfall.points)) <= 0:
        return [] if gap else [say("level", other=tempting)]
    findings = shortfalls_at_end(view, _played_out(view, tempting), _played_out(view, move))
    loss = _weightiest(findings, other=tempting, points=gap)
    return [loss or say("ends_worse", other=tempting, points=gap)]


def _played_out(view: View, move: Move) -> Replay:
    """The rest of the round, with best play from both sides after this move."""
    other = view.unseen if view.hand_sizes[1 - view.seat] else 0
    hands = (view.hand, other) if view.seat == 0 else (other, view.hand)
    line = Replay(state_with(view, hands)).advance(move)
    while not line.state.is_over:
        exact = next(solvers_for(line.view(), for_match=True), None)
        if exact is None:
            raise OverBudget
        line = line.advance(exact.best_move())
    return line
