"""Whether one move is legal and, if it is not, a sentence that teaches why.

Nothing here lists moves, so a check is quick however crowded the table is.
"""

from collections.abc import Sequence

from game.engine import duties
from game.engine.cards import ACES, OF_RANK, Card, Cards, rank_of, total_of, union
from game.engine.errors import IllegalMove
from game.engine.groups import pick, shapes_in, splits, tally_with
from game.engine.moves import BUILD, CAPTURE, Move
from game.engine.rules import COURT_COUNTS
from game.engine.sentences import Sentence, say
from game.engine.state import Build, HandAndTable, summable, table_of
from game.engine.tallies import up_to

# A refusal counts the cards when there are more than this to name.
MOST_IN_A_REFUSAL = 8


def check(view: HandAndTable, move: Move) -> None:
    """Raise `IllegalMove` unless the seat to move may play this."""
    if fault := fault_of(view, move):
        raise IllegalMove.of(fault)


def is_legal(view: HandAndTable, move: Move) -> bool:
    return fault_of(view, move) is None


def fault_of(view: HandAndTable, move: Move) -> Sentence | None:
    """The first rule that the move breaks, if it breaks any."""
    if not move.card & view.hand:
        return say("not_in_hand", card=move.card) if view.hand else say("round_over")
    if absent := move.taken & ~table_of(view):
        return say("not_on_table", cards=absent, count=absent.bit_count())
    loose = move.taken & view.loose
    builds = [build for build in view.builds if build.cards & move.taken]
    if builds and any(build.cards & ~move.taken for build in builds):
        return say("part_of_build")

    if move.kind is CAPTURE:
        fault = _capture_fault(view, move, loose, builds)
    elif move.kind is BUILD:
        fault = _build_fault(view, move, loose, builds)
    else:
        fault = _trail_fault(view, move)
    return fault or _duty_fault(view, move)


def _trail_fault(view: HandAndTable, move: Move) -> Sentence | None:
    if move.taken:
        return say("trail_takes_nothing")
    if owned := duties.own_builds(view):
        return say("owner_cannot_trail", value=owned[0].value)
    due = duties.matches_due(view, move.card)
    return say("must_match.trail", card=move.card, cards=due) if due else None


def _capture_fault(
    view: HandAndTable, move: Move, loose: Cards, builds: list[Build]
) -> Sentence | None:
    if not move.taken:
        return say("nothing_selected.capture")
    values = view.rules.values_of(move.card)
    if not values:
        return _face_capture_fault(view, move)

    # A royal ace has two readings, and either will do. If neither does, explain the nearer one.
    faults = []
    for value in values:
        if not (fault := _capture_fault_as(value, view, move, loose, builds)):
            due = duties.matches_due(view, move.card) & ~move.taken
            return say("must_match.capture", cards=due) if due else None
        faults.append(fault)
    reads_as_one = not loose & ~ACES and all(build.value == 1 for build in builds)
    return faults[0 if reads_as_one else -1]


def _face_capture_fault(view: HandAndTable, move: Move) -> Sentence | None:
    rank, counts = rank_of(move.card), COURT_COUNTS[view.rules.courts]
    if move.taken & ~OF_RANK[rank]:
        return say("face_needs_match", rank=rank)
    if move.taken.bit_count() in counts:
        return None
    return say("face_takes_odd" if len(counts) > 1 else "face_takes_one", rank=rank)


def _capture_fault_as(
    value: int, view: HandAndTable, move: Move, loose: Cards, builds: list[Build]
) -> Sentence | None:
    summed = [build for build in builds if build.value != value]
    for build in summed:
        if build not in summable(view, value):
            return _why_not_summed(view, build, value)
    return (
        _face_fault(view, loose)
        or _sum_fault(view, move.card, loose, value, summed)
        or _left_behind(view, move, value)
    )


def _sum_fault(
    view: HandAndTable, card: Card, loose: Cards, value: int, builds: list[Build]
) -> Sentence | None:
    """A card that has another value in the hand than on the table is told so."""
    fault = _group_fault(view, loose, value, builds)
    if fault and rank_of(card) not in view.rules.values_of(card):
        return say("no_split.hand_value", card=card, value=value)
    return fault


def _why_not_summed(view: HandAndTable, build: Build, value: int) -> Sentence:
    if not view.rules.open_builds:
        return say("wrong_build_value.any", build=build.value)
    if build.value > value:
        return say("wrong_build_value.higher", build=build.value, value=value)
    return say("wrong_build_value.multiple", build=build.value)


def _left_behind(view: HandAndTable, move: Move, value: int) -> Sentence | None:
    if not view.rules.full_captures:
        return None
    if any(build.value == value and not build.cards & move.taken for build in view.builds):
        return say("capture_not_full.build", value=value)
    left = view.loose & ~move.taken
    builds = [build for build in summable(view, value) if not build.cards & move.taken]
    shapes = shapes_in(up_to(tally_with(left, builds), value), value, view.rules.high_aces)
    return say("capture_not_full.group", cards=pick(left, builds, shapes[0])) if shapes else None


def _build_fault(
    view: HandAndTable, move: Move, loose: Cards, builds: list[Build]
) -> Sentence | None:
    if not view.rules.in_force.has_builds:
        return say("no_builds")
    if not move.taken:
        return say("nothing_selected.build")
    if fault := _face_fault(view, move.card | loose):
        return fault
    if not 1 <= move.value <= view.rules.highest_value:
        return say("bad_build_value", highest=view.rules.highest_value)

    raised = [build for build in builds if build.value != move.value]
    if not all(build.is_single for build in raised):
        return say("multiple_build_fixed")
    if not all(duties.may_raise(view, build) for build in raised):
        return say("own_build_fixed")
    if raised and not view.rules.open_builds:
        return _raise_fault(move.card, raised, move.value) or _group_fault(view, loose, move.value)
    if any(build.value > move.value for build in raised):
        return say("bad_raise.lower")
    return _group_fault(view, loose | move.card, move.value, raised)


def _raise_fault(card: Card, raised: list[Build], value: int) -> Sentence | None:
    if len(raised) > 1:
        return say("one_raise_only")
    old = raised[0].value
    if (total := old + rank_of(card)) == value:
        return None
    return say("bad_raise.sum", card=card, old=old, total=total, value=value)


def _face_fault(view: HandAndTable, cards: Cards) -> Sentence | None:
    faces = cards & view.rules.in_force.values.valueless
    return say("face_has_no_value", rank=rank_of(faces)) if faces else None


def _group_fault(
    view: HandAndTable, cards: Cards, value: int, builds: Sequence[Build] = ()
) -> Sentence | None:
    if splits(cards, value, view.rules.high_aces, builds):
        return None
    cards |= union(build.cards for build in builds)
    count = cards.bit_count()
    is_one_group = count == 1 or total_of(cards) < 2 * value
    if count > MOST_IN_A_REFUSAL:
        code = "no_split.sum_of_many" if is_one_group else "no_split.groups_of_many"
    else:
        code = "no_split.sum" if is_one_group else "no_split.groups"
    return say(code, cards=cards, count=count, value=value)


def _duty_fault(view: HandAndTable, move: Move) -> Sentence | None:
    # Most moves have no build to answer for, and asking `duties` costs them time.
    if not view.builds and not move.value:
        return None
    value = duties.stranded_by(view, move)
    if value is None:
        return say("build_neglected") if duties.neglects(view, move) else None
    if duties.unanswered(view.rules, view.hand ^ move.card, [value]) is None:
        return say("one_ace_two_builds")
    return say("no_capturing_card" if value == move.value else "build_stranded", value=value)
