"""What could follow a move, found by trying it in the engine with none of Mina's short cuts."""

from functools import cache
from itertools import combinations

from game import engine
from game.engine import Kind, Move
from game.engine.cards import BIG_CASSINO, LITTLE_CASSINO, OF_RANK, each, union
from game.engine.scoring import sure_sheet
from game.engine.state import sweep_points, table_of

SPARE = 1 << 60


def unseen(state):
    return engine.view_of(state, state.turn).unseen


def points_for(state, cards, side=None):
    """What the cards add to a side's sheet, majorities aside. By default, the mover's side."""
    side = state.rules.side_of(state.turn) if side is None else side
    piles = tuple(cards * (seat == side) for seat in range(state.rules.players))
    column = sure_sheet(state._replace(piles=piles))[side]
    return sum(
        points for name, points in column.items() if name not in ("cards", "spades", "sweeps")
    )


def scoring(state, cards):
    sides = range(state.rules.sides)
    return union(
        card for card in each(cards) if any(points_for(state, card, side) for side in sides)
    )


def left_by(state, move):
    """The state after a move, with a spare card in play so that nothing is dealt or cleared."""
    if move is None:
        return state._replace(turn=state.rules.left_of(state.turn))
    return engine.advance(state._replace(hands=tuple(hand | SPARE for hand in state.hands)), move)


@cache
def replies(state, move, hand):
    """What the next seat could do with this hand, were it free of any builds of its own."""
    after = left_by(state, move)
    builds = tuple(build._replace(owner=state.turn) for build in after.builds)
    return list(engine.legal_moves(after._replace(hands=(hand,) * len(state.hands), builds=builds)))


def captures_again(state, move):
    """The mover's captures, if nothing were drawn and the table stayed as the move left it."""
    after = left_by(state, move)
    again = after._replace(hands=tuple(hand & state.hand for hand in after.hands), turn=state.turn)
    return [one for one in engine.legal_moves(again) if one.kind is Kind.CAPTURE]


def kinds(state):
    """The unseen cards, in sets that capture alike."""
    cassinos = BIG_CASSINO | LITTLE_CASSINO if state.rules.tradition == "finnish" else 0
    sets = [*(four & ~cassinos for four in OF_RANK.values()), *each(cassinos)]
    return [some for cards in sets if (some := cards & unseen(state))]


def called(state, rank):
    """The cards that a hint means by "a 9" or "a 15"."""
    return state.rules.in_force.values.captors[rank] or OF_RANK[rank]


def _unseen_with(state, move, is_wanted):
    return union(
        some for some in kinds(state) if any(map(is_wanted, replies(state, move, some & -some)))
    )


def takers(state, move, cards):
    """The unseen cards that could capture any of these."""
    return _unseen_with(state, move, lambda reply: reply.taken & cards)


def sweepers(state, move):
    table = table_of(left_by(state, move))
    found = _unseen_with(state, move, lambda reply: table and reply.taken == table)
    next_turn = engine.advance(state, move or Move(Kind.TRAIL, state.hand & -state.hand))
    return found if sweep_points(next_turn) else 0


def answers_to_build(state, move):
    """All that any one or two unseen cards could do to it."""
    ranks = [some & -some for some in kinds(state)]
    bare = state._replace(loose=state.loose & move.taken)
    hands = (*ranks, *map(sum, combinations(ranks, 2)))
    return [
        reply for hand in hands for reply in replies(bare, move, hand) if reply.taken & move.card
    ]


def result(end, seat):
    """For comparing: the match comes first, and then the lead in the round."""
    score = engine.score_round(end)
    match = {None: 0, seat: 1}.get(score.winner, -1)
    return match, score.points[seat] - score.points[1 - seat]


@cache
def endings(state, move):
    """Every way that a two-player round can end after a move, if neither side then errs."""
    after = engine.advance(state, move)
    if after.is_over:
        return frozenset([after])
    lines = [endings(after, reply) for reply in engine.legal_moves(after)]
    results = [result(next(iter(ends)), after.turn) for ends in lines]
    best = max(results)
    return frozenset().union(
        *(ends for ends, one in zip(lines, results, strict=True) if one == best)
    )


def solved(state, move):
    return result(next(iter(endings(state, move))), state.turn)
