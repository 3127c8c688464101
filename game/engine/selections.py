"""From cards that a person has pointed at to the moves that they could mean."""

from typing import NamedTuple, Self

from game.engine.cards import Card, Cards, rank_of, total_of
from game.engine.errors import IllegalMove, code_of
from game.engine.legality import MOST_IN_A_REFUSAL, check, fault_of, is_legal
from game.engine.listing import build_values
from game.engine.moves import BUILD, CAPTURE, TRAIL, Kind, Move
from game.engine.sentences import Sentence, say
from game.engine.state import HandAndTable

# These are found only once the cards add up, so they answer what the player most likely meant.
_NEAR_MISSES = {
    "build_neglected",
    "build_stranded",
    "capture_not_full",
    "must_match",
    "no_capturing_card",
    "one_ace_two_builds",
    "own_build_fixed",
}


class Selection(NamedTuple):
    card: Card = 0
    taken: Cards = 0

    @classmethod
    def of(cls, move: Move) -> Self:
        return cls(move.card, move.taken)


NOTHING = Selection()


def readings(view: HandAndTable, selection: Selection) -> list[Move]:
    """Every legal move with exactly these cards. If there is none, `IllegalMove` says why."""
    card, taken = _with_hand_card(selection)
    plain = Move(CAPTURE if taken else TRAIL, card, taken)
    builds = [Move(BUILD, card, taken, value) for value in build_values(view, card)]
    legal = [move for move in (plain, *builds) if is_legal(view, move)]
    if not legal:
        raise IllegalMove.of(_nearest_fault(view, [plain, *_likely_builds(view, selection)]))
    return legal


def move_from(view: HandAndTable, selection: Selection, kind: Kind, value: int | None) -> Move:
    """The legal move that was asked for. A build's number may be left out if only one fits."""
    card, taken = _with_hand_card(selection)
    if kind is not BUILD or value is not None:
        move = Move(kind, card, taken, value or 0)
        check(view, move)
        return move

    builds = _likely_builds(view, selection)
    legal = [move for move in builds if is_legal(view, move)]
    if len(legal) > 1:
        values = tuple(sorted(move.value for move in legal))
        raise IllegalMove.of(say("which_build", values=values))
    if not legal:
        raise IllegalMove.of(_why_no_build(view, selection, builds))
    return legal[0]


def _with_hand_card(selection: Selection) -> Selection:
    if not selection.card:
        raise IllegalMove.of(say("no_hand_card"))
    return selection


def _likely_builds(view: HandAndTable, selection: Selection) -> list[Move]:
    """A build at every value, starting with the plain total and then those that the hand holds."""
    card, taken = selection
    total, held = total_of(card | taken), build_values(view, card)
    values = range(1, view.rules.highest_value + 1)
    ranked = sorted(values, key=lambda value: (value == total, value in held, value), reverse=True)
    return [Move(BUILD, card, taken, value) for value in ranked]


def _why_no_build(view: HandAndTable, selection: Selection, illegal: list[Move]) -> Sentence:
    """It never blames a number that the player didn't mean."""
    card, taken = selection
    total, highest = total_of(card | taken), view.rules.highest_value
    fault = _nearest_fault(view, illegal)
    if total <= highest or code_of(fault) not in ("no_split", "bad_raise"):
        return fault

    builds = [build for build in view.builds if build.cards & taken]
    if not builds:
        count = (card | taken).bit_count()
        if count > MOST_IN_A_REFUSAL:
            return say("build_too_high.many", count=count, total=total, highest=highest)
        code = "build_too_high.several" if count > 2 else "build_too_high.pair"
        return say(code, cards=card | taken, total=total, highest=highest)
    first = builds[0]
    if first.cards == taken and first.is_single:
        return say("build_too_high.raise", card=card, old=first.value, total=total, highest=highest)
    # The cards were to join a build, after raising it if the hand allows that.
    raised = [build.value + rank_of(card) for build in builds if build.is_single]
    held = [value for value in raised if value in build_values(view, card)]
    return _nearest_fault(view, [Move(BUILD, card, taken, [*held, first.value][0])])


def _nearest_fault(view: HandAndTable, illegal: list[Move]) -> Sentence:
    faults = [fault for move in illegal if (fault := fault_of(view, move))]
    return max(faults, key=lambda fault: code_of(fault) in _NEAR_MISSES)
