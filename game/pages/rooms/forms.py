"""Finding an opponent, opening or entering a room, and what its host decides."""

from dataclasses import replace
from typing import Any, cast

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from game.engine import Rules
from game.games import ONE_ROUND, ONE_ROUND_SETTINGS, game_of, games, preset_of
from game.models import Room
from game.names import MAX_TITLE_LENGTH, tidy_name, tidy_title, validate_name
from game.pages.setup.forms import LEVEL_CHOICES, EntryForm

USUAL = "usual"


class PairingForm(EntryForm):
    rated = forms.BooleanField(required=False)


class RoomsForm(EntryForm):
    """One form for both ways in, so that a guest gives their name once."""

    code = forms.CharField(
        label=_("Room code"),
        required=False,
        max_length=1000,
        widget=forms.TextInput(
            attrs={"autocapitalize": "characters", "autocomplete": "off", "spellcheck": "false"}
        ),
    )
    room_name = forms.CharField(
        label=_("Name of the new room"), required=False, max_length=MAX_TITLE_LENGTH
    )

    @property
    def is_entering(self) -> bool:
        """The Enter key presses the first button from either field, so a new name outranks it."""
        if "open" in self.data:
            return False
        return bool(self.cleaned_data["code"]) or (
            "enter" in self.data and not self.cleaned_data["room_name"]
        )

    def clean_room_name(self) -> str:
        return tidy_title(self.cleaned_data["room_name"])


class SeatingForm(forms.Form):
    game = forms.ChoiceField(label=_("Game"))
    length = forms.ChoiceField(
        label=_("Length"), choices=[("match", _("A match")), ("round", _("One round"))]
    )
    level = forms.ChoiceField(label=_("Computer"), choices=LEVEL_CHOICES)
    hints_allowed = forms.BooleanField(label=_("Allow hints"), required=False)
    host_sits_out = forms.BooleanField(label=_("I’ll sit out"), required=False)
    seating_count = forms.IntegerField(min_value=0)

    def __init__(self, data: QueryDict | None = None, *, room: Room) -> None:
        """It starts as the last seating was."""
        self.games, last = {slug: preset_of(slug) for slug in games()}, room.rules
        game = game_of(last)
        if room.usual_settings is not None:
            usual = self.games[USUAL] = Rules.from_dict(room.usual_settings)
            if replace(last, **ONE_ROUND_SETTINGS) == replace(usual, **ONE_ROUND_SETTINGS):
                game = USUAL
        length = "round" if last.target == ONE_ROUND else "match"
        kept = {name: getattr(room, name) for name in ("level", "hints_allowed", "host_sits_out")}
        super().__init__(data, initial={"game": game, "length": length} | kept)
        names = {slug: str(game.name) for slug, game in games().items()}
        if USUAL in self.games:
            names = {USUAL: room.usual_name or gettext("Our usual game")} | names
        cast(forms.ChoiceField, self.fields["game"]).choices = list(names.items())

    @property
    def rules(self) -> Rules:
        rules = self.games[self.cleaned_data["game"]]
        if self.cleaned_data["length"] == "round":
            return replace(rules, **ONE_ROUND_SETTINGS)
        return replace(rules, target=rules.usual_target) if rules.target == ONE_ROUND else rules


class SwapForm(forms.Form):
    """Each ticked box has a seat's id and the name that was in it, with a space between."""

    seat = forms.Field(required=False, widget=forms.MultipleHiddenInput)

    def clean_seat(self) -> dict[int, str]:
        ticked: list[Any] = self.cleaned_data["seat"] or []
        parts = [value.partition(" ") for value in ticked]
        seats = {int(id_): name for id_, _space, name in parts if id_.isdecimal() and len(id_) < 19}
        if len(seats) != 2 or len(ticked) != 2:
            raise forms.ValidationError(_("Tick exactly two seats to swap."))
        return seats


class MemberForm(forms.Form):
    member = forms.IntegerField(min_value=1, max_value=2**62)


class RenameForm(MemberForm):
    name = forms.CharField(required=False)

    def clean_name(self) -> str:
        name = tidy_name(self.cleaned_data["name"])
        validate_name(name)
        return name
