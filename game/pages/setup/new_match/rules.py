"""A field for each of the engine's settings, and the game that their values add up to."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from game.engine import PRESETS, Rules
from game.engine.rules import MAX_TARGET, decided_by
from game.engine.traditions import TRADITIONS
from game.games import ONE_ROUND, changes_in, game_names, preset_of

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

Settings = dict[str, Any]

_DEFAULTS = Rules().as_dict()
RULE_NAMES = tuple(_DEFAULTS)
# What tells one named game from another. The other rules suit any game, so they outlast a pick.
_SET_BY_GAME = {
    name for name in RULE_NAMES if len({getattr(rules, name) for rules in PRESETS.values()}) > 1
}
_OFF_AND_ON = {
    "off": pgettext_lazy("a house rule", "Off"),
    "on": pgettext_lazy("a house rule", "On"),
}


def _choice(
    label: StrOrPromise,
    help_text: StrOrPromise,
    choices: Mapping[Any, StrOrPromise],
    coerce: Callable[[str], Any] = str,
) -> forms.Field:
    return forms.TypedChoiceField(
        label=label,
        help_text=help_text,
        choices=list(choices.items()),
        coerce=coerce,
        required=False,
        empty_value=None,
        widget=forms.RadioSelect,
    )


def _switch(label: StrOrPromise, help_text: StrOrPromise, **choices: StrOrPromise) -> forms.Field:
    return _choice(label, help_text, choices or _OFF_AND_ON, "on".__eq__)


class RulesForm(forms.Form):
    """The rules are named as the engine's settings are. A blank one is as the game has it."""

    game = forms.ChoiceField(choices=game_names)

    tradition = forms.TypedChoiceField(
        choices=lambda: [(name, name) for name in TRADITIONS],
        required=False,
        empty_value=None,
        widget=forms.HiddenInput,
    )
    players = _choice(_("Players"), "", {2: _("Two"), 3: _("Three"), 4: _("Four")}, coerce=int)
    partners = _switch(
        _("Partners"),
        _("Those who sit opposite pool their piles."),
        off=pgettext_lazy("no partners", "None"),
        on=_("Two against two"),
    )
    royal = _switch(
        _("Court cards"),
        _("With values, a queen takes 7 and 5, and an ace is also 14."),
        off=_("No value"),
        on=_("11, 12 and 13"),
    )
    draw = _switch(
        _("New cards"),
        _("Drawing after each turn keeps four in your hand."),
        off=_("Four at a time"),
        on=_("One each turn"),
    )
    spades = _choice(
        _("Spades score"),
        _("Counted one by one, they make for higher scores."),
        {"majority": _("1 for most"), "pips": _("Their pips"), "each": _("1 each, jack 2")},
    )
    sweeps = _switch(
        _("Sweeps score"),
        _("A sweep is a capture that clears the table."),
        on=_("1 point each"),
        off=pgettext_lazy("no points", "Nothing"),
    )
    strict_builds = _switch(
        _("A build’s owner"),
        _("To attend to a build is to take it, raise it or add to it."),
        off=_("May play elsewhere"),
        on=_("Must attend to it"),
    )
    full_captures = _switch(
        _("Cards that a capture could take"),
        _("An 8 could take just the 8, or the 5 and 3 as well."),
        off=_("May be left"),
        on=_("Must all be taken"),
    )
    courts = _choice(
        _("Courts"),
        _("A court card with no value takes this many of its rank."),
        {
            "one": pgettext_lazy("how many cards", "One"),
            "odd": _("One or three"),
            "any": _("Any number"),
        },
    )
    open_builds = _switch(
        _("Open builds"),
        _("A single build counts as a card, so a 10 takes a build of 6 with a loose 4."),
    )
    partner_builds = _switch(
        _("Partner’s builds"), _("You may add to your partner’s build without holding its card.")
    )
    cancel_sweeps = _switch(
        _("Sweeps cancel"), _("A sweep cancels an opponent’s, so two against one score 1 and 0.")
    )
    count_out = _switch(
        _("Counting out"),
        _(
            "The first to be sure of enough points wins at once, in mid-round. "
            "It doesn’t apply to a match of one round."
        ),
    )
    target = forms.IntegerField(
        label=_("Points to win"),
        required=False,
        min_value=1,
        max_value=MAX_TARGET,
        widget=forms.NumberInput(attrs={"inputmode": "numeric"}),
    )


def field_values(settings: Settings) -> dict[str, str]:
    return {
        name: ("on" if value else "off") if isinstance(value, bool) else str(value)
        for name, value in settings.items()
    }


def described(rules: Rules) -> list[tuple[forms.BoundField, StrOrPromise]]:
    """Each choice that differs from the named game's, with the words for it."""
    changed = field_values(changes_in(rules))
    return [
        (field, words)
        for field in RulesForm().visible_fields()
        for value, words in getattr(field.field, "choices", ())
        if changed.get(field.name) == str(value)
    ]


def settings_from(game: str, given: Settings, shown: Settings | None) -> Settings:
    """`shown` is the game and rules that the page was drawn with, if a page sent these.

    So Start gives the same match whether or not a redraw has landed.
    """
    chosen = given if shown is None else _meant(game, given, shown)
    settings = preset_of(game).as_dict() | chosen
    return settings | {"target": chosen.get("target", _usual_target(settings))}


def at_length(
    length: str | None, settings: Settings, given: Settings, shown: Settings | None
) -> Settings:
    """A length that is left standing outlasts a new game, but not a typed target."""
    if shown is None or shown["target"] != ONE_ROUND:
        return settings | {"target": ONE_ROUND} if length == "round" else settings
    if given.get("target") != ONE_ROUND:
        return settings
    is_full = length == "match"
    return settings | {"target": _usual_target(settings) if is_full else ONE_ROUND}


def _usual_target(settings: Settings) -> int:
    tradition = settings["tradition"] or _DEFAULTS["tradition"]
    scoring = {"tradition": tradition, "spades": settings["spades"] or _DEFAULTS["spades"]}
    return Rules.from_dict(scoring | decided_by(tradition)).usual_target


def _meant(game: str, given: Settings, shown: Settings) -> Settings:
    """A page sends every rule, so what the person changed outranks what they left standing."""
    changed = {name: value for name, value in given.items() if value != shown[name]}
    is_picked = game != shown["game"]
    dropped = set(_SET_BY_GAME) if is_picked else set()
    dropped.update(decided_by(preset_of(game).tradition))
    if shown["target"] == _usual_target(shown):
        dropped.add("target")
    standing = {name: value for name, value in given.items() if name not in dropped}

    # Partners need four players, so either follows the other unless a game just picked says no.
    if not is_picked or preset_of(game).players == _DEFAULTS["players"]:
        if changed.get("partners"):
            standing["players"] = 4
        elif changed.get("players", 4) != 4:
            standing["partners"] = False
    return standing | changed
