"""What the new-match page was opened for. It keeps the name of the link that led to it."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, NamedTuple

from django.utils.translation import gettext_lazy as _

from game.pages.setup.new_match.forms import NewMatchForm
from game.services.matches.starting import HERE

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class Purpose(NamedTuple):
    title: "StrOrPromise"
    query: str


NEW_MATCH = Purpose(_("New match"), "")
INVITATION = Purpose(_("Invite a friend"), "?friend")
ONE_DEVICE = Purpose(_("At one device"), f"?seat_1={HERE}")


def purpose_of(asked: Mapping[str, str]) -> Purpose:
    if "friend" in asked:
        return INVITATION
    return ONE_DEVICE if asked.get("seat_1") == HERE else NEW_MATCH


def asks_names_first(purpose: Purpose, form: NewMatchForm, *, is_guest: bool) -> bool:
    """Start is always in reach, so a name that is asked for further down is never given."""
    is_nameless = is_guest and not form["name"].value()
    return purpose is ONE_DEVICE or (purpose is INVITATION and is_nameless)
