"""What the table's own forms send."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from game.engine import Cards, IllegalMove, Kind, Move, Unreadable
from game.engine.cards import HIGH_ACE
from game.engine.notation import parse_card, parse_cards, parse_move
from game.engine.selections import Selection, move_from
from game.engine.state import InSight
from game.models import Phrase
from game.wording.sentences import refusal_text

ACTIONS: dict[str, tuple[Kind, int | None]] = {
    **{kind.value: (kind, None) for kind in Kind},
    **{f"build {value}": (Kind.BUILD, value) for value in range(1, HIGH_ACE + 1)},
}


class PlyForm(forms.Form):
    ply = forms.IntegerField(min_value=0)


class TurnForm(PlyForm):
    """Which turn a request answers."""

    undos = forms.IntegerField(min_value=0, required=False)


class PhraseForm(forms.Form):
    phrase = forms.TypedChoiceField(choices=Phrase.choices, coerce=Phrase)


class NotationField(forms.Field):
    """Text that the engine reads. An empty field is read as `None`."""

    def __init__(self, parse: Callable[[Any], object], **kwargs: Any) -> None:
        super().__init__(required=False, **kwargs)
        self.parse = parse

    def to_python(self, value: Any) -> object:
        try:
            return self.parse(value) if value else None
        except Unreadable as error:
            raise forms.ValidationError(refusal_text(error)) from error


def _parse_table_items(values: list[str]) -> Cards:
    """Each checkbox's value is one loose card, or all the cards of a build."""
    return parse_cards(" ".join(values).split())


class SelectionForm(forms.Form):
    card = NotationField(parse_card)
    table = NotationField(_parse_table_items, widget=forms.MultipleHiddenInput)

    @property
    def selection(self) -> Selection:
        """As much of the selection as could be read."""
        return Selection(self.cleaned_data.get("card") or 0, self.cleaned_data.get("table") or 0)


class MoveForm(SelectionForm):
    """A whole move that was offered, or else a selection and the button that was pressed.

    It is valid only if the engine allows the move. If not, the engine's reason is its error.
    """

    offer = NotationField(parse_move)
    action = forms.CharField(required=False)

    move: Move

    def __init__(self, *args: Any, view: InSight, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.view = view

    def clean_action(self) -> tuple[Kind, int | None] | None:
        return ACTIONS.get(self.cleaned_data["action"])

    def clean(self) -> None:
        data = self.cleaned_data
        if offer := data.get("offer"):
            data.update(card=offer.card, table=offer.taken, action=(offer.kind, offer.value))
        if self.errors:
            return
        if not data["action"]:
            raise forms.ValidationError(_("Choose Capture, Build or Trail."))
        try:
            self.move = move_from(self.view, self.selection, *data["action"])
        except IllegalMove as refusal:
            raise forms.ValidationError(refusal_text(refusal), refusal.code) from refusal

    def names(self, move: Move) -> bool:
        """Whether this form asks for that move, legal now or not."""
        self.is_valid()
        kind, value = self.cleaned_data.get("action") or (None, None)
        is_same_action = kind is move.kind and value in (None, move.value)
        return is_same_action and self.selection == Selection.of(move)
