"""Describing a match in templates, and inviting people to it."""

from ipaddress import ip_address
from math import ceil
from urllib.parse import urlsplit
from uuid import UUID

import segno
from django import template
from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation.trans_real import parse_accept_lang_header

from game.engine import Rules
from game.games import game_for_languages, game_names, games_abroad, house_rules_of
from game.match_state import MatchState
from game.models import LOBBY_ID, Match, Review, Room, Seat
from game.pages.alerts.presenters import Channels, channels_of
from game.pages.daily.presenters import DailyResult
from game.pages.review.presenters import Report
from game.pages.setup.presenters import label_of
from game.pages.table.presenters.calls import Call, call_after, lobby_call_for, table_laid_for
from game.pages.table.presenters.waiting import terms_of
from game.pages.table.shortcuts import letters
from game.services.matches.results import why_no_rating_changes
from game.services.rooms.lobby import forget_lobby_table
from game.templatetags.cards import with_chips
from game.tickets import Ticket
from game.web.numbers import signed
from game.web.visitors import Request
from game.wording.levels import level_name
from game.wording.text import NAME

register = template.Library()

register.simple_tag(letters, name="shortcut_letters")
register.filter(signed)
register.filter(why_no_rating_changes)
register.filter("match_label", label_of)
register.filter("level_name", level_name)
register.filter("house_rules", house_rules_of)


@register.simple_tag
def game_at_home(request: HttpRequest) -> dict[str, str] | None:
    """The game that goes with the browser's languages, whichever the site is shown in."""
    accepted = parse_accept_lang_header(request.headers.get("Accept-Language", ""))
    slug = game_for_languages(language for language, weight in accepted if weight)
    return {"slug": slug, "name": str(game_names()[slug])} if slug else None


@register.filter
def rules_url(rules: Rules) -> str:
    has_guide = rules.tradition in games_abroad()
    return reverse("guide", args=[rules.tradition]) if has_guide else reverse("how-to-play")


@register.filter
def seconds_until_idle(match: Match) -> int:
    return max(0, ceil((match.idle_at - timezone.now()).total_seconds())) if match.idle_at else 0


@register.simple_tag
def full_url(request: HttpRequest, name: str, match: Match) -> str:
    return request.build_absolute_uri(reverse(name, args=[match.id]))


@register.simple_tag
def absolute(request: HttpRequest, path: str) -> str:
    return request.build_absolute_uri(path)


@register.simple_tag
def lobby_call(request: Request, shown: Match | None = None) -> Call | None:
    """For `table/_call.html`. What was missed is said once, and not over the table itself."""
    call = lobby_call_for(player := request.visitor.player)
    if call and call.missed and (call.match.is_over or call.match != shown):
        forget_lobby_table(player=player, match=call.match)
    return None if call and call.match == shown else call


@register.simple_tag(name="call_after")
def call_after_match(request: Request, match: Match) -> Call | None:
    return call_after(match, request.visitor.player)


@register.simple_tag
def alert_channels(request: Request) -> Channels:
    """For `alerts/_offer.html`."""
    return channels_of(request.visitor.player, request.visitor.guest)


@register.simple_tag
def own_table_in(request: Request, room: Room) -> Match | None:
    """For `rooms/_call.html`."""
    return table_laid_for(request.visitor.player, room.id)


@register.simple_tag
def has_lobby() -> bool:
    return bool(settings.LOBBY)


@register.filter
def is_lobby(room_id: UUID) -> bool:
    return room_id == LOBBY_ID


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


@register.simple_tag
def new_ticket() -> Ticket:
    """For a form that starts a match, which then includes `site/_ticket.html`."""
    return Ticket.issue()


@register.filter
def daily_result(seat: Seat) -> DailyResult:
    return DailyResult(seat)


@register.filter
def known_accuracy(seat: Seat) -> float | None:
    """Once the seat's review has been worked out."""
    review = Review.objects.of(seat)
    if not review.entries:
        return None
    report = Report(MatchState.load(seat.match_id), seat, review)
    return report.accuracy if report.is_done and report.judged else None


@register.filter
def terms(match: Match, newcomer_id: int | None = None) -> list[str]:
    """Only a sentence with names gets markup, since the first two also go in a link's preview."""
    return [with_chips(one) if NAME.search(one) else one for one in terms_of(match, newcomer_id)]
