"""What the current selection would do, for the prompt and the buttons."""

from typing import NamedTuple

from game.engine import IllegalMove, Kind, Move, is_sweep, words
from game.engine.selections import Selection, readings
from game.engine.state import Outlook
from game.pages.table.presenters.narration import captured_in_words


class Preview(NamedTuple):
    message: str
    tone: str = "plain"
    """plain, ready, warning or hint."""
    capture: str = ""
    builds: tuple[int, ...] = ()
    trail: str = ""


def preview_of(outlook: Outlook, selection: Selection) -> Preview:
    if not selection.card:
        then = "Now choose" if selection.taken else "Your turn. Choose"
        return Preview(f"{then} a card from your hand.")
    try:
        moves = readings(outlook, selection)
    except IllegalMove as refusal:
        # An owner who has only picked up a card has done nothing wrong yet.
        if refusal.code == "owner_cannot_trail":
            return Preview(f"Now choose table cards. {refusal.message}")
        return Preview(refusal.message, "warning")

    first = moves[0]
    if first.kind is Kind.TRAIL:
        card = words.label(first.card)
        return Preview(f"Trail {card}, or choose table cards to go with it.", "ready", trail=card)
    offer = words.listed([_offer(outlook, move) for move in moves], "or")
    return Preview(
        message=f"{offer[0].upper()}{offer[1:]}.",
        tone="ready",
        capture=captured_in_words(first, outlook.builds) if first.kind is Kind.CAPTURE else "",
        builds=tuple(move.value for move in moves if move.kind is Kind.BUILD),
    )


def _offer(outlook: Outlook, move: Move) -> str:
    if move.kind is Kind.BUILD:
        return f"build {move.value}"
    sweep = " for a sweep" if is_sweep(outlook, move) else ""
    return f"capture {captured_in_words(move, outlook.builds)}{sweep}"
