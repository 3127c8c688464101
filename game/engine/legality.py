"""Whether one move is legal and, if it is not, a sentence that teaches why.

Nothing here lists moves, so a check is quick however crowded the table is.
"""

from collections.abc import Sequence

from game.engine import duties, words
from game.engine.cards import ACES, FACES, OF_RANK, Card, Cards, rank_of, total_of, union
from game.engine.errors import IllegalMove
from game.engine.groups import has_group, pick, shapes_in, splits, tally_with
from game.engine.moves import BUILD, CAPTURE, Move
from game.engine.rules import COURT_COUNTS
from game.engine.state import Build, Outlook, summable, table_of


def check(outlook: Outlook, move: Move) -> None:
    """Raise `IllegalMove` unless the seat to move may play this."""
    if not outlook.hand:
        raise IllegalMove("round_over", "The round is over.")
    if not move.card & outlook.hand:
        raise IllegalMove("not_in_hand", f"{words.label(move.card)} is not in your hand.")

    loose, builds = _selected(outlook, move.taken)
    if move.kind is CAPTURE:
        _check_capture(outlook, move, loose, builds)
    elif move.kind is BUILD:
        _check_build(outlook, move, loose, builds)
    else:
        _check_trail(outlook, move)
    _check_duties(outlook, move)


def is_legal(outlook: Outlook, move: Move) -> bool:
    try:
        check(outlook, move)
    except IllegalMove:
        return False
    return True


def _selected(outlook: Outlook, taken: Cards) -> tuple[Cards, list[Build]]:
    if absent := taken & ~table_of(outlook):
        verb = "is" if absent.bit_count() == 1 else "are"
        raise IllegalMove("not_on_table", f"{words.labels(absent)} {verb} not on the table.")
    builds = [build for build in outlook.builds if build.cards & taken]
    if any(build.cards & ~taken for build in builds):
        raise IllegalMove("part_of_build", "A build is taken whole, never card by card.")
    return taken & outlook.loose, builds


def _check_trail(outlook: Outlook, move: Move) -> None:
    if move.taken:
        raise IllegalMove(
            "trail_takes_nothing", "A trail uses no table cards. Unselect them to trail."
        )
    if owned := duties.own_builds(outlook):
        raise IllegalMove(
            "owner_cannot_trail", f"You can't trail while you own a build of {owned[0].value}."
        )


def _check_capture(outlook: Outlook, move: Move, loose: Cards, builds: list[Build]) -> None:
    if not move.taken:
        raise IllegalMove("nothing_selected", "Choose the table cards to capture.")
    values = outlook.rules.values_of(move.card)
    if not values:
        _check_face_capture(outlook, move)
        return

    # A royal ace has two readings, and either will do. If neither does, explain the nearer one.
    refusals = []
    for value in values:
        try:
            _check_capture_as(value, outlook, move, loose, builds)
        except IllegalMove as refusal:
            refusals.append(refusal)
        else:
            return
    reads_as_one = not loose & ~ACES and all(build.value == 1 for build in builds)
    raise refusals[0 if reads_as_one else -1]


def _check_face_capture(outlook: Outlook, move: Move) -> None:
    name, counts = words.rank_name(rank_of(move.card)), COURT_COUNTS[outlook.rules.courts]
    if move.taken & ~OF_RANK[rank_of(move.card)]:
        raise IllegalMove("face_needs_match", f"A {name} takes only another {name}.")
    if move.taken.bit_count() in counts:
        return
    if len(counts) > 1:
        raise IllegalMove("face_takes_odd", f"A {name} takes one {name} or three, never two.")
    raise IllegalMove("face_takes_one", f"A {name} takes only one {name}.")


def _check_capture_as(
    value: int, outlook: Outlook, move: Move, loose: Cards, builds: list[Build]
) -> None:
    summed = [build for build in builds if build.value != value]
    for build in summed:
        if build not in summable(outlook, value):
            raise IllegalMove("wrong_build_value", _why_not_summed(outlook, build, value))
    _check_numbers(outlook, loose)
    _check_groups(loose, value, summed)
    if outlook.rules.full_captures:
        _check_nothing_left(outlook, move, value)


def _why_not_summed(outlook: Outlook, build: Build, value: int) -> str:
    if outlook.rules.open_builds and build.value > value:
        return f"A build of {build.value} is more than {value}."
    kind = "multiple build" if outlook.rules.open_builds else "build"
    return (
        f"Only {words.a_captor(build.value)} takes a {kind} of {build.value}, "
        f"and a {kind} is never part of a sum."
    )


def _check_nothing_left(outlook: Outlook, move: Move, value: int) -> None:
    left = outlook.loose & ~move.taken
    builds = [build for build in summable(outlook, value) if not build.cards & move.taken]
    if any(build.value == value and not build.cards & move.taken for build in outlook.builds):
        missed = f"the build of {value}"
    elif has_group(left, value, builds):
        missed = words.as_sum(pick(left, builds, shapes_in(tally_with(left, builds), value)[0]))
    else:
        return
    raise IllegalMove(
        "capture_not_full", f"Captures must be full in this game: take {missed} as well."
    )


def _check_build(outlook: Outlook, move: Move, loose: Cards, builds: list[Build]) -> None:
    if not move.taken:
        raise IllegalMove("nothing_selected", "Choose the table cards to build with.")
    _check_numbers(outlook, move.card | loose)
    if not 1 <= move.value <= outlook.rules.highest_value:
        raise IllegalMove("bad_build_value", f"Builds run from 1 to {outlook.rules.highest_value}.")

    raised = [build for build in builds if build.value != move.value]
    if not all(build.is_single for build in raised):
        raise IllegalMove("multiple_build_fixed", "A multiple build's value never changes.")
    if raised and not outlook.rules.open_builds:
        _check_raise(move.card, raised, move.value)
        _check_groups(loose, move.value)
    elif any(build.value > move.value for build in raised):
        raise IllegalMove("bad_raise", "A build is never lowered.")
    else:
        _check_groups(loose | move.card, move.value, raised)


def _check_raise(card: Card, raised: list[Build], value: int) -> None:
    if len(raised) > 1:
        raise IllegalMove("one_raise_only", "Only one build can be raised at a time.")
    old = raised[0].value
    if old + rank_of(card) != value:
        raise IllegalMove(
            "bad_raise",
            f"Only your hand card raises a build: {words.label(card)} on {old} "
            f"makes {old + rank_of(card)}, not {value}.",
        )


def _check_numbers(outlook: Outlook, cards: Cards) -> None:
    if not outlook.rules.royal and cards & FACES:
        name = words.rank_name(rank_of(cards))
        raise IllegalMove(
            "face_has_no_value", f"A {name} has no value, so it is never part of a sum or a build."
        )


def _check_groups(cards: Cards, value: int, builds: Sequence[Build] = ()) -> None:
    if splits(cards, value, builds):
        return
    cards |= union(build.cards for build in builds)
    if cards.bit_count() == 1:
        fault = f"doesn't make {value}"
    elif total_of(cards) < 2 * value:
        fault = f"don't add up to {value}"
    else:
        fault = f"don't split into {words.plural(value)}"
    named = words.labels(cards) if cards.bit_count() <= 8 else f"Those {cards.bit_count()} cards"
    raise IllegalMove("no_split", f"{named} {fault}.")


def _check_duties(outlook: Outlook, move: Move) -> None:
    value = duties.stranded_by(outlook, move)
    if value is not None:
        if duties.unanswered(outlook.hand ^ move.card, [value]) is None:
            raise IllegalMove("one_ace_two_builds", "One ace can't answer for both 1 and 14.")
        if value == move.value:
            raise IllegalMove(
                "no_capturing_card",
                f"To build {value} you need {words.a_captor(value)} left in your hand.",
            )
        raise IllegalMove("build_stranded", f"Keep {words.a_captor(value)} for your build.")
    if duties.neglects(outlook, move):
        raise IllegalMove(
            "build_neglected", "Builds are strict in this game: capture, raise or add to your own."
        )
