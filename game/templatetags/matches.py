"""Describing a match in templates, and inviting people to it."""

from ipaddress import ip_address
from urllib.parse import urlsplit

import segno
from django import template
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.utils.safestring import SafeString, mark_safe

from game.games import house_rules_of
from game.models import Match
from game.pages.table.presenters.waiting import terms_of

register = template.Library()

register.filter("terms", terms_of)
register.filter("house_rules", house_rules_of)


@register.filter
def seconds_until_idle(match: Match) -> int:
    return max(0, int((match.idle_at - timezone.now()).total_seconds()) + 1) if match.idle_at else 0


@register.simple_tag
def full_url(request: HttpRequest, name: str, match: Match) -> str:
    return request.build_absolute_uri(reverse(name, args=[match.id]))


@register.filter
def is_loopback(url: str) -> bool:
    """Whether the link leads each computer back to itself."""
    host = (urlsplit(url).hostname or "").rstrip(".")
    try:
        address = ip_address(host)
    except ValueError:
        return host.rpartition(".")[2] == "localhost"
    return address.is_loopback or address.is_unspecified


@register.filter
def qr_code(url: str) -> SafeString:
    return mark_safe(segno.make(url).svg_inline(omitsize=True, light="#fff", border=3))
