"""Credit, ratings and languages, for any page."""

from django import template
from django.conf import settings
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts.credit.reasons import opposition_words
from accounts.models import LedgerLine
from accounts.preferences.languages import without_language
from accounts.ratings.scale import LEVEL_RATINGS
from game.web.numbers import signed

register = template.Library()
register.filter(opposition_words)
register.filter(signed)


@register.filter
def reason_words(line: LedgerLine) -> str:
    if line.kind == LedgerLine.Kind.CORRECTION:
        # Translators: %(reason)s is as a member of staff typed it, in any language.
        return _("Correction: %(reason)s") % {"reason": line.reason}
    return line.explanation


@register.simple_tag
def level_rating(level: str) -> int | str:
    """The fixed rating of a level, or nothing for what is not one, such as an open seat."""
    return LEVEL_RATINGS[level].points if level in LEVEL_RATINGS else ""


@register.filter
def gain(points: int) -> str:
    return signed(points) if points else "±0"


@register.simple_tag
def languages() -> list[tuple[str, str]]:
    """Each in its own words. Django's tag would translate "English" for a reader of Spanish."""
    return list(settings.LANGUAGES)


@register.simple_tag
def host_contact() -> str:
    return settings.CONTACT


@register.filter
def page_address(request: HttpRequest) -> str:
    """Where to come back to. A fragment, or the answer to a form, has no page of its own."""
    if request.method == "GET" and "HX-Request" not in request.headers:
        return without_language(request.get_full_path())
    return without_language(
        request.headers.get("HX-Current-URL") or request.headers.get("Referer", "")
    )
