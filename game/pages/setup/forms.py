"""The forms that start a match, join one or leave one."""

from datetime import timedelta
from typing import Any

from django import forms

from game import mina
from game.engine import PRESETS, BadRules, Rules
from game.engine.rules import MAX_TARGET
from game.engine.shuffle import CUT_SEPARATOR, MAX_CUT_LENGTH
from game.games import GAMES
from game.models import IDLE_LIMITS
from game.names import MAX_NAME_LENGTH, tidy_name, validate_name
from game.players import Player
from game.services import OPEN, Entry, Setup

LEVEL_CHOICES = [(level, level.title()) for level in mina.LEVELS]
_AS_THE_GAME = ("", "As the game has it")


class EntryForm(forms.Form):
    ticket = forms.CharField(required=False, max_length=200)
    cut = forms.CharField(required=False, max_length=MAX_CUT_LENGTH, strip=False)
    name = forms.CharField(
        label="Your name",
        required=False,
        help_text="The others at the table will see it.",
        widget=forms.TextInput(attrs={"maxlength": MAX_NAME_LENGTH, "autocomplete": "nickname"}),
    )

    def clean_cut(self) -> str:
        cut: str = self.cleaned_data["cut"]
        if CUT_SEPARATOR in cut:
            raise forms.ValidationError(f"A cut can't contain the character {CUT_SEPARATOR}.")
        return cut

    def clean_name(self) -> str:
        name = tidy_name(self.cleaned_data["name"])
        if name:
            validate_name(name)
        return name

    def entry(self, player: Player) -> Entry:
        if player.guest and self.cleaned_data["name"]:
            player = player._replace(name=self.cleaned_data["name"])
        return Entry(player, self.cleaned_data["ticket"], self.cleaned_data["cut"])


class LevelForm(forms.Form):
    level = forms.TypedChoiceField(
        label="Mina’s level",
        choices=LEVEL_CHOICES,
        required=False,
        initial=mina.DEFAULT_LEVEL,
        empty_value=mina.DEFAULT_LEVEL,
        widget=forms.RadioSelect,
    )


class PlayForm(EntryForm, LevelForm):
    @property
    def setup(self) -> Setup:
        return Setup(levels=(self.cleaned_data["level"],))


class RematchForm(EntryForm):
    level = forms.ChoiceField(choices=LEVEL_CHOICES, required=False)


class JoinForm(EntryForm):
    seat = forms.IntegerField(required=False, min_value=0, max_value=3)


def _seat_field(label: str) -> forms.Field:
    computers = [(level, f"Computer: {level}") for level in mina.LEVELS]
    return forms.TypedChoiceField(
        label=label,
        choices=[*computers, (OPEN, "A friend, by link")],
        required=False,
        initial=mina.DEFAULT_LEVEL,
        empty_value=mina.DEFAULT_LEVEL,
    )


def _switch(label: str, on: str, off: str) -> forms.Field:
    return forms.TypedChoiceField(
        label=label,
        choices=[_AS_THE_GAME, ("on", on), ("off", off)],
        coerce="on".__eq__,
        required=False,
        empty_value=None,
    )


class NewMatchForm(EntryForm):
    game = forms.ChoiceField(
        choices=[(slug, game.name) for slug, game in GAMES.items()], initial="classic"
    )
    seat_1 = _seat_field("Second seat")
    seat_2 = _seat_field("Third seat")
    seat_3 = _seat_field("Fourth seat")
    hints_allowed = forms.BooleanField(label="Allow hints", required=False)
    idle_limit = forms.TypedChoiceField(
        label="Wait for an absent player for",
        help_text="After that, the others may hand the seat to the computer or end the match.",
        choices=[(int(limit.total_seconds()), words) for limit, words in IDLE_LIMITS.items()],
        coerce=lambda seconds: timedelta(seconds=int(seconds)),
        required=False,
        empty_value=None,
    )

    # House rules, named as the engine's settings are. Each is None unless it overrides the game.
    players = forms.TypedChoiceField(
        choices=[_AS_THE_GAME, (2, "Two"), (3, "Three"), (4, "Four")],
        coerce=int,
        required=False,
        empty_value=None,
    )
    partners = _switch("Partners", "Two against two", "Each for themselves")
    royal = _switch("Court cards", "Royal: 11, 12 and 13", "No value")
    draw = _switch("New cards", "Draw after each turn", "Dealt four at a time")
    spades = forms.TypedChoiceField(
        choices=[
            _AS_THE_GAME,
            ("majority", "1 point for most"),
            ("pips", "Each scores its pips"),
            ("each", "1 each, 2 for the jack"),
        ],
        required=False,
        empty_value=None,
    )
    sweeps = _switch("Sweeps", "1 point each", "No points")
    strict_builds = _switch("A build's owner", "Must attend to it every turn", "May play elsewhere")
    full_captures = _switch("Captures", "Must take all they can", "May leave cards behind")
    target = forms.IntegerField(
        label="Points to win",
        required=False,
        min_value=1,
        max_value=MAX_TARGET,
        widget=forms.NumberInput(attrs={"placeholder": _AS_THE_GAME[1]}),
    )

    rules: Rules

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if not self.errors:
            preset = PRESETS[data["game"]].as_dict()
            changes = {name: data[name] for name in preset if data[name] is not None}
            # The usual target follows from the spade count, which may have changed.
            del preset["target"]
            try:
                self.rules = Rules.from_dict(preset | changes)
            except BadRules as error:
                raise forms.ValidationError(error.message) from error
        return data

    @property
    def house_rules(self) -> list[forms.BoundField]:
        return [self[name] for name in Rules().as_dict()]

    @property
    def has_house_rules(self) -> bool:
        return any(field.value() for field in self.house_rules)

    @property
    def setup(self) -> Setup:
        data = self.cleaned_data
        return Setup(
            rules=self.rules,
            levels=tuple(data[f"seat_{number}"] for number in range(1, self.rules.players)),
            hints_allowed=data["hints_allowed"],
            idle_limit=data["idle_limit"],
        )

    @property
    def choices(self) -> dict[str, str]:
        """What to offer again next time."""
        fields = (field for field in self if field.name not in ("ticket", "cut"))
        return {field.name: field.value() for field in fields if field.value()}


class SeatForm(forms.Form):
    seat = forms.IntegerField(required=False, min_value=0)
