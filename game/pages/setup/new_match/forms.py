"""Reading the new-match form, and filling it in again with the match that it means."""

from datetime import timedelta
from typing import Any, Self
from urllib.parse import parse_qsl, urlencode

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from game import mina
from game.engine import BadRules, Rules
from game.engine.rules import decided_by
from game.games import ONE_ROUND, game_of, playable
from game.models import IDLE_LIMITS
from game.models.matches import SHORTEST_SLOW_LIMIT
from game.names import (
    CLEARED,
    MAX_NAME_LENGTH,
    MAX_TITLE_LENGTH,
    tidy_name,
    tidy_title,
    validate_name,
)
from game.pages.setup.forms import LEVEL_CHOICES, EntryForm
from game.pages.setup.new_match.rules import (
    RULE_NAMES,
    RulesForm,
    Settings,
    at_length,
    field_values,
    settings_from,
)
from game.services.matches.starting import HERE, OPEN, RATED_RULES, Setup
from game.wording.sentences import refusal_text

SEAT_NAMES = ("seat_1", "seat_2", "seat_3")
HERE_NAMES = ("name_1", "name_2", "name_3")
_IDLE_CHOICES = [(int(limit.total_seconds()), words) for limit, words in IDLE_LIMITS.items()]
_NOW, _OVER_DAYS = "now", "days"


def _seat_field(label: Any) -> forms.Field:
    return forms.TypedChoiceField(
        label=label,
        choices=[
            (_("Computer"), LEVEL_CHOICES),
            (_("Invite by link"), [(OPEN, _("A friend"))]),
            (_("At this device"), [(HERE, _("Beside me"))]),
        ],
        required=False,
        empty_value=mina.DEFAULT_LEVEL,
    )


def _name_field(label: Any) -> forms.Field:
    attrs = {"maxlength": MAX_NAME_LENGTH, "autocomplete": "off"}
    return forms.CharField(label=label, required=False, widget=forms.TextInput(attrs))


class NewMatchForm(EntryForm, RulesForm):
    shown = forms.CharField(required=False, max_length=1000, widget=forms.HiddenInput)
    seat_1 = _seat_field(_("Second seat"))
    seat_2 = _seat_field(_("Third seat"))
    seat_3 = _seat_field(_("Fourth seat"))
    name_1 = _name_field(_("Second player’s name"))
    name_2 = _name_field(_("Third player’s name"))
    name_3 = _name_field(_("Fourth player’s name"))
    length = forms.ChoiceField(
        label=_("Length"),
        choices=[("match", _("A full match")), ("round", _("One round"))],
        required=False,
        widget=forms.RadioSelect,
    )
    rules_name = forms.CharField(
        label=_("Save these rules as"), required=False, max_length=MAX_TITLE_LENGTH
    )
    rated = forms.BooleanField(
        label=_("Rated"),
        help_text=_("Classic to 21, with no hints or undo. Leaving is a loss."),
        required=False,
    )
    listed = forms.BooleanField(
        label=_("List the table in the lobby"),
        help_text=_("Anyone may join or watch, and each move gets a minute."),
        required=False,
    )
    hints_allowed = forms.BooleanField(label=_("Allow hints"), required=False)
    when = forms.ChoiceField(
        label=_("Now, or over days?"),
        choices=[(_NOW, pgettext_lazy("when to play", "Now")), (_OVER_DAYS, _("Over days"))],
        required=False,
        widget=forms.RadioSelect,
    )
    idle_limit = forms.TypedChoiceField(
        label=_("Wait for an absent player for"),
        help_text=_(
            "After that, the others may end the match or, unless it is rated, "
            "hand the seat to the computer."
        ),
        choices=_IDLE_CHOICES,
        coerce=lambda seconds: timedelta(seconds=int(seconds)),
        required=False,
        empty_value=None,
    )

    # Validation sets these from the fields that pass it, so that a faulty form can be drawn.
    settings: Settings
    rules: Rules | None = None

    def clean_shown(self) -> Settings | None:
        shown = RulesForm(dict(parse_qsl(self.cleaned_data["shown"])))
        return shown.cleaned_data if shown.is_valid() else None

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        given = {name: data[name] for name in RULE_NAMES if data.get(name) is not None}
        settings = settings_from(data.get("game", ""), given, data.get("shown"))
        for name, default in decided_by(settings["tradition"]).items():
            if settings[name] != default:
                self.add_error(name, _("This game has its own rule for this."))
                settings[name] = default
        self.settings = at_length(data.get("length"), settings, given, data.get("shown"))
        try:
            # The fields keep counting out, for when the match is a full one again.
            self.rules = playable(Rules.from_dict(self.settings))
        except BadRules as error:
            # Each value has passed its own field, and no other two can clash.
            self.add_error("partners", refusal_text(error))
        if data.get("rated") and self.rules != RATED_RULES:
            self.add_error("rated", _("Only Classic to 21, with no house rules, can be rated."))
        elif data.get("rated") and self.player and self.player.guest:
            self.add_error("rated", _("Sign in to play a rated match."))
        elif data.get("rated") and HERE in self.levels:
            self.add_error("rated", _("A match at one device can’t be rated."))
        self._clean_names_here()
        return data

    def _clean_names_here(self) -> None:
        """A name that is out of sight is never at fault."""
        for name, level in zip(HERE_NAMES, self.levels, strict=False):
            if level == HERE and self.cleaned_data.get(name):
                self.cleaned_data[name] = tidy_name(self.cleaned_data[name])
                try:
                    validate_name(self.cleaned_data[name])
                except forms.ValidationError as error:
                    self.add_error(name, error)

    def clean_rules_name(self) -> str:
        name = tidy_title(self.cleaned_data["rules_name"])
        if self.is_saving and not name:
            raise forms.ValidationError(_("Give the rules a name to save them."))
        return name

    @property
    def is_saving(self) -> bool:
        """Enter starts the match, unless the rules have been given a name."""
        return "save_rules" in self.data or ("enter" in self.data and bool(self["rules_name"].data))

    def redrawn(self, **replaced: str) -> Self:
        """The same match, with its real value in every field. What is at fault stays as sent."""
        faults = {name: self[name].data for name in self.errors}
        game = game_of(self.rules) if self.rules else self.cleaned_data.get("game", "")
        shown = {"game": game} | field_values(self.settings)
        if self.rules is None:
            del faults["partners"]

        seats = {name: self.cleaned_data.get(name) for name in SEAT_NAMES}
        for name in SEAT_NAMES[self.settings["players"] - 1 :]:
            # A larger game brings back no invitation that was out of sight, but a listing grows.
            if self.cleaned_data.get("listed") and OPEN in self.levels:
                seats[name] = OPEN
            elif seats[name] == OPEN:
                seats[name] = mina.DEFAULT_LEVEL

        sent = {field.name: field.data for field in self}
        is_slow = self.wait >= SHORTEST_SLOW_LIMIT
        sent["when"] = _OVER_DAYS if is_slow else _NOW
        sent["idle_limit"] = int((self.wait if is_slow else max(IDLE_LIMITS)).total_seconds())
        sent["length"] = "round" if self.settings["target"] == ONE_ROUND else "match"
        values = sent | seats | shown | faults | {"shown": urlencode(shown)} | replaced
        form = type(self)(values, player=self.player)
        form.full_clean()
        # The shortest wait is what Now means.
        form.fields["idle_limit"].widget.choices = _IDLE_CHOICES[1:]
        if "rules_name" in self.errors:
            # It is the last field of a long page.
            form.fields["rules_name"].widget.attrs["autofocus"] = True
            form.errors["rules_name"] = self.errors["rules_name"]
        return form

    @property
    def rule_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in RULE_NAMES if not self[name].is_hidden]

    @property
    def idle_rules(self) -> list[str]:
        """Those that the game leaves no choice in, unless one has to be put right."""
        decided = decided_by(self.settings["tradition"])
        return [name for name in decided if name not in self.errors]

    @property
    def has_faulty_rules(self) -> bool:
        return any(name in self.errors for name in RULE_NAMES)

    @property
    def levels(self) -> tuple[str, ...]:
        """For the seats that the game has, after the host's."""
        names = SEAT_NAMES[: self.settings["players"] - 1]
        return tuple(self.cleaned_data.get(name, mina.DEFAULT_LEVEL) for name in names)

    @property
    def wait(self) -> timedelta:
        """For an absent player."""
        when, chosen = self.cleaned_data.get("when"), self.cleaned_data.get("idle_limit")
        if when == _OVER_DAYS:
            return chosen if chosen and chosen >= SHORTEST_SLOW_LIMIT else max(IDLE_LIMITS)
        return chosen if chosen and when != _NOW else min(IDLE_LIMITS)

    @property
    def _names_here(self) -> tuple[str, ...]:
        return tuple(
            (self.cleaned_data[HERE_NAMES[place]] or f"{CLEARED} {place + 2}")
            if level == HERE
            else ""
            for place, level in enumerate(self.levels)
        )

    @property
    def setup(self) -> Setup:
        setup = Setup(
            rules=playable(Rules.from_dict(self.settings)),
            levels=self.levels,
            names=self._names_here if HERE in self.levels else (),
            hints_allowed=self.cleaned_data["hints_allowed"] and not self.cleaned_data["rated"],
            is_rated=self.cleaned_data["rated"],
            idle_limit=self.wait,
        )
        is_listed = self.cleaned_data["listed"] and OPEN in self.levels
        return setup.for_strangers() if is_listed else setup
