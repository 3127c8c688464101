"""What the current selection would do, for the prompt and the buttons."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.text import capfirst
from django.utils.translation import gettext as _

from game.engine import IllegalMove, Kind, Move, is_sweep, words
from game.engine.cards import total_of
from game.engine.selections import Selection, readings
from game.engine.state import InSight, raised_by
from game.engine.sums import PartialSum, partial_sum
from game.wording.moves import captured_in_words
from game.wording.scoring import sweep_name
from game.wording.sentences import refusal_text
from game.wording.text import either


class Preview(NamedTuple):
    message: str
    tone: str = "plain"
    """plain, ready, warning or hint."""
    capture: str = ""
    builds: tuple[int, ...] = ()
    trail: str = ""
    is_raise: bool = False
    tip: str = ""

    @property
    def build(self) -> str:
        numbers = either(self.builds) if self.builds else ""
        return _("%(value)s, a raise") % {"value": numbers} if self.is_raise else numbers


class Actions(NamedTuple):
    """The prompt, and the Capture, Build and Trail buttons."""

    preview: Preview
    suggestion: Move | None
    is_enabled: bool
    has_builds: bool


def with_lone_card(view: InSight, selection: Selection) -> Selection:
    """The last card in a hand needs no choosing."""
    is_lone = view.hand.bit_count() == 1
    return selection._replace(card=view.hand) if is_lone else selection


def preview_of(view: InSight, selection: Selection) -> Preview:
    if not selection.card:
        if selection.taken:
            return Preview(_("Now choose a card from your hand."))
        return Preview(_("Your turn. Choose a card from your hand."))
    try:
        return preview_of_moves(view, readings(view, selection))
    except IllegalMove as refusal:
        reason = refusal_text(refusal)
        # Someone who has only picked up a card has done nothing wrong yet.
        if refusal.code in ("owner_cannot_trail", "must_match") and not selection.taken:
            return Preview(_("Now choose table cards. %(reason)s") % {"reason": reason})
        if partial := partial_sum(view, selection):
            return Preview(_progress(partial), "ready")
        return Preview(reason, "warning")


def preview_of_moves(view: InSight, moves: Sequence[Move]) -> Preview:
    """For all the legal moves of one selection, with any capture first."""
    first = moves[0]
    if first.kind is Kind.TRAIL:
        card = words.label(first.card)
        message = _(
            "Trail %(card)s to leave it on the table, or choose table cards to go with it."
        ) % {"card": card}
        return Preview(message, "ready", trail=card)
    is_capture = first.kind is Kind.CAPTURE
    choice = either(_in_words(view, move) for move in moves)
    return Preview(
        message=f"{capfirst(choice)}.",
        tone="ready",
        capture=captured_in_words(view.rules, first, view.builds) if is_capture else "",
        builds=tuple(move.value for move in moves if move.kind is Kind.BUILD),
        is_raise=raised_by(view, moves[-1]) is not None,
    )


def _in_words(view: InSight, move: Move) -> str:
    if raised := raised_by(view, move):
        # Translators: an instruction, which stands alone or in a list of choices joined by "or".
        return _("raise %(old)d to %(new)d") % {"old": raised.value, "new": move.value}
    if move.kind is Kind.BUILD:
        is_single = total_of(move.cards) == move.value
        wording = _("build %(value)d") if is_single else _("build sets of %(value)d")
        return wording % {"value": move.value}
    cards = {"cards": captured_in_words(view.rules, move, view.builds)}
    if view.rules.in_force.sweeps and is_sweep(view, move):
        sentence = _("capture %(cards)s, the whole table, for a %(sweep)s")
        return sentence % (cards | {"sweep": sweep_name(view.rules)})
    return _("capture %(cards)s") % cards


def _progress(partial: PartialSum) -> str:
    numbers = {"so_far": partial.so_far, "to_go": partial.to_go, "value": partial.value}
    if partial.kind is Kind.BUILD:
        return _("%(so_far)d so far, %(to_go)d to go for a build of %(value)d.") % numbers
    return _("%(so_far)d so far, %(to_go)d to go.") % numbers
