"""From cards that a person has pointed at to the moves that they could mean."""

from typing import NamedTuple, Self

from game.engine.cards import Card, Cards, rank_of, total_of
from game.engine.errors import IllegalMove
from game.engine.legality import check, is_legal
from game.engine.listing import build_values
from game.engine.moves import BUILD, CAPTURE, TRAIL, Kind, Move
from game.engine.state import Outlook
from game.engine.words import label, labels, listed

# These are found only once the cards add up, so they answer what the player most likely meant.
_NEAR_MISSES = {
    "build_neglected",
    "build_stranded",
    "capture_not_full",
    "no_capturing_card",
    "one_ace_two_builds",
}


class Selection(NamedTuple):
    card: Card = 0
    taken: Cards = 0

    @classmethod
    def of(cls, move: Move) -> Self:
        return cls(move.card, move.taken)


NOTHING = Selection()


def readings(outlook: Outlook, selection: Selection) -> list[Move]:
    """Every legal move with exactly these cards. If there is none, `IllegalMove` says why."""
    card, taken = _with_hand_card(selection)
    plain = Move(CAPTURE if taken else TRAIL, card, taken)
    builds = [Move(BUILD, card, taken, value) for value in build_values(outlook, card)]
    legal = [move for move in (plain, *builds) if is_legal(outlook, move)]
    if not legal:
        raise _nearest_refusal(outlook, [plain, *_likely_builds(outlook, selection)])
    return legal


def move_from(outlook: Outlook, selection: Selection, kind: Kind, value: int | None) -> Move:
    """The legal move that was asked for. A build's number may be left out if only one fits."""
    card, taken = _with_hand_card(selection)
    if kind is not BUILD or value is not None:
        move = Move(kind, card, taken, value or 0)
        check(outlook, move)
        return move

    builds = _likely_builds(outlook, selection)
    legal = [move for move in builds if is_legal(outlook, move)]
    if len(legal) > 1:
        numbers = listed(map(str, sorted(move.value for move in legal)), "or")
        raise IllegalMove("which_build", f"These cards can build {numbers}. Choose the number.")
    if not legal:
        raise _build_refusal(outlook, selection, builds)
    return legal[0]


def _with_hand_card(selection: Selection) -> Selection:
    if not selection.card:
        raise IllegalMove("no_hand_card", "Choose a card from your hand.")
    return selection


def _likely_builds(outlook: Outlook, selection: Selection) -> list[Move]:
    """A build at every value, starting with the plain total and then those that the hand holds."""
    card, taken = selection
    total, held = total_of(card | taken), build_values(outlook, card)
    values = range(1, outlook.rules.highest_value + 1)
    ranked = sorted(values, key=lambda value: (value == total, value in held, value), reverse=True)
    return [Move(BUILD, card, taken, value) for value in ranked]


def _build_refusal(outlook: Outlook, selection: Selection, illegal: list[Move]) -> IllegalMove:
    """Why the cards make no build, without blaming a number that the player never meant."""
    card, taken = selection
    total, highest = total_of(card | taken), outlook.rules.highest_value
    refusal = _nearest_refusal(outlook, illegal)
    if total <= highest or refusal.code not in ("no_split", "bad_raise"):
        return refusal

    builds = [build for build in outlook.builds if build.cards & taken]
    if not builds:
        count = (card | taken).bit_count()
        named = labels(card | taken) if count <= 8 else f"Those {count} cards"
        sets = " Nor do they split into equal sets of that or less." if count > 2 else ""
        message = f"{named} make {total}, and builds stop at {highest}.{sets}"
    elif builds[0].cards == taken and builds[0].is_single:
        message = f"{label(card)} on {builds[0].value} makes {total}, and builds stop at {highest}."
    else:
        # The cards were to join a build, after raising it if the hand allows that.
        raised = [build.value + rank_of(card) for build in builds if build.is_single]
        held = [value for value in raised if value in build_values(outlook, card)]
        return _nearest_refusal(outlook, [Move(BUILD, card, taken, [*held, builds[0].value][0])])
    return IllegalMove("build_too_high", message)


def _nearest_refusal(outlook: Outlook, illegal: list[Move]) -> IllegalMove:
    refusals = []
    for move in illegal:
        try:
            check(outlook, move)
        except IllegalMove as refusal:
            refusals.append(refusal)
    return max(refusals, key=lambda refusal: refusal.code in _NEAR_MISSES)
