"""What the table's own forms send."""

from typing import Any

from django import forms

from game.engine import Kind, Unreadable
from game.engine.cards import HIGH_ACE
from game.engine.notation import parse_card, parse_cards
from game.engine.selections import Selection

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
    action = forms.TypedChoiceField(
        choices=[(action, action) for action in ACTIONS],
        coerce=ACTIONS.__getitem__,
        error_messages=dict.fromkeys(
            ["required", "invalid_choice"], "Choose Capture, Build or Trail."
        ),
    )


class SeatForm(forms.Form):
    seat = forms.IntegerField(required=False, min_value=0)
