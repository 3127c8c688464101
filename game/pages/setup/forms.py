"""The forms that start a match, join one or leave one."""

from typing import Any

from django import forms
from django.db.models import Q
from django.utils.functional import lazy
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _

from game import mina
from game.engine.shuffle import CUT_SEPARATOR, MAX_CUT_LENGTH
from game.models import Member, Seat
from game.names import GUEST, MAX_NAME_LENGTH, tidy_name, validate_name
from game.players import Player
from game.services.matches.starting import Entry, Setup
from game.wording.levels import level_name

LEVEL_CHOICES = [(level, capfirst(lazy(level_name, str)(level))) for level in mina.LEVELS]
_UNNAMED = Q(name="") | Q(name__regex=rf"^{GUEST}( [0-9]+)*$")


def last_name_of(player: Player) -> str:
    """What a guest last called themselves."""
    if player.user_id:
        return ""
    seats = Seat.objects.of(player)
    names = [
        *seats.exclude(_UNNAMED).order_by("-id").values_list("match__created_at", "name")[:1],
        *Member.objects.of(player).exclude(_UNNAMED).values_list("joined_at", "name"),
    ]
    return max(names)[1] if names else ""


class EntryForm(forms.Form):
    ticket = forms.CharField(required=False, max_length=200)
    cut = forms.CharField(required=False, max_length=MAX_CUT_LENGTH, strip=False)
    name = forms.CharField(
        label=_("Your name"),
        required=False,
        help_text=_("The others at the table will see it."),
        widget=forms.TextInput(attrs={"maxlength": MAX_NAME_LENGTH, "autocomplete": "nickname"}),
    )

    def __init__(self, *args: Any, player: Player | None = None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.player = player

    def clean_cut(self) -> str:
        cut: str = self.cleaned_data["cut"]
        if CUT_SEPARATOR in cut:
            raise forms.ValidationError(
                _("A cut can't contain the character %(character)s."),
                params={"character": CUT_SEPARATOR},
            )
        return cut

    def clean_name(self) -> str:
        name = tidy_name(self.cleaned_data["name"])
        if name and not self._has_played_as(name):
            validate_name(name)
        return name

    def _has_played_as(self, name: str) -> bool:
        """A guest keeps a name that has been reserved since they took it."""
        return bool(self.player and Seat.objects.of(self.player).filter(name=name).exists())

    def entry(self, player: Player) -> Entry:
        if player.guest and self.cleaned_data["name"]:
            player = player._replace(name=self.cleaned_data["name"])
        return Entry(player, self.cleaned_data["ticket"], self.cleaned_data["cut"])


class LevelForm(forms.Form):
    level = forms.TypedChoiceField(
        label=_("Mina’s level"),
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
    rotate = forms.BooleanField(required=False)


class DeclineForm(forms.Form):
    offer = forms.UUIDField()


class JoinForm(EntryForm):
    seat = forms.IntegerField(required=False, min_value=0, max_value=3)


class SeatForm(forms.Form):
    seat = forms.IntegerField(required=False, min_value=0)
