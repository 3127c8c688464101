"""Drawing cards in templates."""

import re
from functools import cache, lru_cache

from django import template
from django.template.loader import render_to_string
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe

from game.engine import parse_card
from game.pages.table.presenters.cards import FACES, Face
from game.pages.table.presenters.narration import CARD_LABEL, CARDS_BY_LABEL

register = template.Library()


@register.filter
@cache
def card_face(code: str) -> SafeString:
    """A card's face. There are only 52, so each is rendered once."""
    return _drawn("cards/_face.html", code)


@register.filter
@cache
def small_card(code: str) -> SafeString:
    """Just the rank and suit, for a button."""
    return _drawn("cards/_small.html", code)


def _drawn(template_name: str, code: str) -> SafeString:
    markup = render_to_string(template_name, {"face": FACES[parse_card(code)]})
    return mark_safe(re.sub(r">\s+<", "><", markup).strip())


@register.inclusion_tag("cards/_illustration.html")
def illustration(codes: str) -> dict[str, list[Face]]:
    """Cards that are not in play: `{% illustration "5H 3C" %}`."""
    return {"faces": [FACES[parse_card(code)] for code in codes.split()]}


@register.filter
@lru_cache(1 << 11)
def with_chips(text: str) -> SafeString:
    """Escape a sentence, and set each card named in it as a small chip."""
    return mark_safe(CARD_LABEL.sub(lambda label: _chip(label[0]), escape(text)))


@cache
def _chip(label: str) -> str:
    face = FACES[CARDS_BY_LABEL[label]]
    return format_html(
        '<b class="chip {}" role="img" aria-label="{}">{}</b>', face.suit, face.spoken, label
    )
