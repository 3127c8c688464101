from django import template
from django.conf import settings
from django.http import HttpRequest

from accounts.preferences.languages import without_language

register = template.Library()


@register.simple_tag
def languages() -> list[tuple[str, str]]:
    """Each in its own words. Django's tag would translate "English" for a reader of Spanish."""
    return list(settings.LANGUAGES)


@register.filter
def page_address(request: HttpRequest) -> str:
    """Where to come back to. A fragment, or the answer to a form, has no page of its own."""
    if request.method == "GET" and "HX-Request" not in request.headers:
        return without_language(request.get_full_path())
    return without_language(
        request.headers.get("HX-Current-URL") or request.headers.get("Referer", "")
    )
