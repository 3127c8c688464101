"""What the table's own forms send."""

from typing import Any

from django import forms

from game.engine import IllegalMove, Kind, Move, Unreadable
from game.engine.cards import HIGH_ACE
from game.engine.notation import parse_card, parse_cards
from game.engine.selections import Selection, move_from
from game.engine.state import Outlook

ACTIONS: dict[str, tuple[Kind, int | None]] = {
    **{kind.value: (kind, None) for kind in Kind},
    **{f"build {value}": (Kind.BUILD, value) for value in range(1, HIGH_ACE + 1)},
}


class PlyForm(forms.Form):
    ply = forms.IntegerField(min_value=0)


class TableItemsField(forms.Field):
    """Checkboxes whose values are one loose card, or all the cards of a build."""

    widget = forms.MultipleHiddenInput

    def to_python(self, value: Any) -> int:
        try:
            return parse_cards(" ".join(value or []).split())
        except Unreadable as error:
            raise forms.ValidationError(error.message) from error


class HandCardField(forms.Field):
    def to_python(self, value: Any) -> int:
        try:
            return parse_card(value) if value else 0
        except Unreadable as error:
            raise forms.ValidationError(error.message) from error


class SelectionForm(forms.Form):
    card = HandCardField(required=False)
    table = TableItemsField(required=False)

    @property
    def selection(self) -> Selection:
        """As much of the selection as could be read."""
        return Selection(self.cleaned_data.get("card", 0), self.cleaned_data.get("table", 0))


class MoveForm(SelectionForm):
    """Valid only if the engine allows the move. If it doesn't, its reason is the form's error."""

    action = forms.TypedChoiceField(
        choices=[(action, action) for action in ACTIONS],
        coerce=ACTIONS.__getitem__,
        error_messages=dict.fromkeys(
            ["required", "invalid_choice"], "Choose Capture, Build or Trail."
        ),
    )

    move: Move

    def __init__(self, *args: Any, outlook: Outlook, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.outlook = outlook

    def clean(self) -> None:
        if self.errors:
            return
        try:
            self.move = move_from(self.outlook, self.selection, *self.cleaned_data["action"])
        except IllegalMove as refusal:
            raise forms.ValidationError(refusal.message, refusal.code) from refusal
