"""Setting a move against the tempting one: by counting to the end if possible, else by trials."""

from collections.abc import Iterator
from contextlib import suppress

from game.engine import Move, State, View, advance, score_round, view_of
from game.engine.rules import MAX_TARGET
from game.engine.sentences import Sentence, say
from game.mina.advice.hints.objections import objections, weak_objections
from game.mina.advice.threats import scoring
from game.mina.endgame import OverBudget, solvers_for
from game.mina.expert import appraise
from game.mina.levels import choose
from game.mina.sampling import state_with
from game.mina.standings import stake

# In stakes. The review calls a move that costs less than `CLOSE` good.
LEVEL, CLOSE = 0.1, 0.3


def compared(view: View, move: Move, tempting: Move) -> list[Sentence]:
    """What is wrong with the tempting move, or that the two are close. Nothing if it is better."""
    with suppress(OverBudget):
        if results := _solved(view, [move, tempting]):
            return _counted_out(view, move, tempting, results[0] - results[1])

    ours, theirs = appraise(view, [move, tempting], seed="hint")
    gap = (ours - theirs) / stake(view.rules)
    # If the expert plays it all the same, her two looks disagree, and neither move is clearly best.
    if gap <= -CLOSE and move != choose(view, "expert", seed="hint"):
        return []
    if objection := next(objections(view, move, tempting), None):
        return [objection] if gap > LEVEL else [objection, say("still_close")]
    if gap < CLOSE:
        return [say("close", other=tempting)]
    worse = say("tests_worse", other=tempting, points=round(ours - theirs))
    if ours - theirs < 1:
        worse = say("tests_a_little_worse", other=tempting)
    return [next(weak_objections(view, move, tempting), worse)]


def _solved(view: View, moves: list[Move]) -> list[float]:
    """The exact results, which there are only when no card is hidden."""
    exact = next(solvers_for(view, for_match=True, searches=len(moves)), None)
    return exact.results(moves) if exact else []


def _counted_out(view: View, move: Move, tempting: Move, gap: float) -> list[Sentence]:
    if gap <= 0:
        return [] if gap else [say("level", other=tempting)]
    if gap > MAX_TARGET:
        return [say("ends_match_worse", other=tempting)]
    ends = _played_out(view, move), _played_out(view, tempting)
    return [next(_losses(view, tempting, int(gap), *ends))]


def _played_out(view: View, move: Move) -> State:
    """The end of the round, with best play from both sides after this move."""
    other = view.unseen if view.hand_sizes[1 - view.seat] else 0
    hands = (view.hand, other) if view.seat == 0 else (other, view.hand)
    state = advance(state_with(view, hands), move)
    while not state.is_over:
        exact = next(solvers_for(view_of(state, state.turn), for_match=True), None)
        if exact is None:
            raise OverBudget
        state = advance(state, exact.best_move())
    return state


def _losses(view: View, other: Move, points: int, good: State, bad: State) -> Iterator[Sentence]:
    """Where the worse ending falls short of the better, the weightiest first."""
    seat, rival = view.seat, 1 - view.seat
    won, lost = score_round(good).sheet, score_round(bad).sheet
    if good.last_capturer == seat and bad.last_capturer == rival:
        yield say("ends_without_last", other=other, points=points)
    if won[seat].cards > lost[seat].cards:
        yield say("ends_without_cards", other=other, points=points)
    if won[rival].cards < lost[rival].cards:
        yield say("ends_giving_cards", other=other, points=points)
    if prizes := scoring(view, good.piles[seat] & bad.piles[rival]):
        yield say("ends_without_prizes", other=other, points=points, cards=prizes)
    if view.rules.spades == "majority" and won[seat].spades > lost[seat].spades:
        yield say("ends_without_spades", other=other, points=points)
    if won[rival].sweeps < lost[rival].sweeps:
        yield say("ends_giving_sweep", other=other, points=points)
    if won[seat].sweeps > lost[seat].sweeps:
        yield say("ends_without_sweep", other=other, points=points)
    yield say("ends_worse", other=other, points=points)
