"""What an alert says. It names people, and never a card."""

from typing import TYPE_CHECKING, NamedTuple

from django.urls import reverse
from django.utils.functional import lazy
from django.utils.translation import gettext_lazy as _

from game.models import Match, News, Seat
from game.wording.text import listed

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

_WORDS = {
    News.JOINED: (_("Someone has joined your table"), _("Now at your table: %(names)s.")),
    News.LEAD: (_("Your turn"), _("Your match with %(names)s has begun, and you lead.")),
    News.TURN: (_("Your turn"), _("It is your turn in your match with %(names)s.")),
    News.ROUND_OVER: (_("Round over"), _("A round of your match with %(names)s is over.")),
    News.MATCH_OVER: (_("Match over"), _("Your match with %(names)s is over.")),
}


class Message(NamedTuple):
    """Its words are lazy, so that each reader gets their own language."""

    title: "StrOrPromise"
    text: "StrOrPromise"
    path: str
    """Where it leads. On a device, it replaces any alert that leads to the same place."""


def message_for(news: News, seat: Seat, others: list[Seat]) -> Message:
    title, sentence = _WORDS[news]
    text = lazy(lambda: sentence % {"names": listed(others)}, str)()
    return Message(title, text, seat.match.get_absolute_url())


def challenge_message(offer: Match, challenger: Seat) -> Message:
    text = lazy(lambda: _("%(name)s challenges you to play again.") % {"name": challenger}, str)()
    return Message(_("A challenge"), text, reverse("join", args=[offer.id]))


def mail_text(message: Message, *, origin: str, stop: str) -> str:
    how_to_stop = _(
        "You will get no other email about this table until you have come back to it."
        " To stop these emails, open this link:"
    )
    return f"{message.text}\n\n{origin}{message.path}\n\n{how_to_stop}\n\n{stop}\n"
