"""Drawing cards and portraits in templates."""

import re
from contextlib import suppress
from functools import cache

from django import template
from django.template.defaultfilters import stringfilter
from django.template.loader import render_to_string
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe

from game.engine import BadRules, Rules, View, parse_card
from game.models import Match, Seat
from game.pages.learn.guides import Guide
from game.pages.table.presenters.cards import FACES, Face, worths_under
from game.pages.table.presenters.seats import Avatar, avatar_of
from game.players import PORTRAITS, Player
from game.wording.narration import CARD_LABEL, CARDS_BY_LABEL, spoken
from game.wording.text import NAME, per_language

register = template.Library()

register.filter("spoken", stringfilter(spoken))
register.filter("worths", worths_under)


@register.filter
@cache
def card_face(card: Face | str) -> SafeString:
    """Given the face or its code. There are few, so each is rendered once."""
    return _drawn("cards/_face.html", card)


@register.filter
@cache
def small_card(code: str) -> SafeString:
    """Just the rank and suit, for a button."""
    return _drawn("cards/_small.html", code)


@register.filter
@cache
def portrait(code: str) -> SafeString:
    return _drawn("cards/_portrait.html", code)


@register.simple_tag
def rules_shown(*shown: Match | View | Guide | None) -> Rules:
    """Of the game that the page shows: a match's, a position's, a guide's, or else Classic."""
    # Staff can open a match whose settings are damaged.
    with suppress(BadRules):
        return next((one.rules for one in shown if one), Rules())
    return Rules()


def _drawn(template_name: str, card: Face | str) -> SafeString:
    face = card if isinstance(card, Face) else FACES[parse_card(card)]
    markup = render_to_string(template_name, {"face": face})
    return mark_safe(re.sub(r">\s+<", "><", markup).strip())


@register.inclusion_tag("cards/_illustration.html")
def illustration(codes: str) -> dict[str, list[Face]]:
    """Cards that are not in play: `{% illustration "5H 3C" %}`."""
    return {"faces": [FACES[parse_card(code)] for code in codes.split()]}


@register.filter
@stringfilter
@per_language(1 << 11)
def with_chips(text: str) -> SafeString:
    """Escape a sentence, set each card in it as a small chip, and set marked names apart."""
    parts = NAME.split(escape(text))
    parts[::2] = (CARD_LABEL.sub(lambda label: _chip(label[0]), part) for part in parts[::2])
    parts[1::2] = (f'<bdi translate="no">{name}</bdi>' for name in parts[1::2])
    return mark_safe("".join(parts))


def _chip(label: str) -> str:
    face = FACES[CARDS_BY_LABEL[label]]
    chip = '<b class="chip {}" role="img" aria-label="{}" translate="no">{}</b>'
    return format_html(chip, face.suit, face.spoken, label)


@register.filter
def seat_avatar(seat: Seat, sides: int) -> Avatar:
    return avatar_of(seat, seat.number % sides)


@register.filter
def player_avatar(player: Player, place: int = 0) -> Avatar:
    """Those who have chosen no portrait get ones that differ from their neighbours'."""
    portrait = player.portrait or PORTRAITS[(1 + 5 * place) % len(PORTRAITS)]
    return avatar_of(Seat(portrait=portrait), place % 4)
