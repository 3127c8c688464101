"""A quicker `include` and `url`, for what every drawing of a table repeats."""

from collections.abc import Hashable, Iterable
from functools import lru_cache
from typing import Any
from uuid import UUID

from django import template
from django.dispatch import receiver
from django.template import Context, Engine
from django.urls import get_script_prefix, reverse
from django.utils.autoreload import file_changed
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language

register = template.Library()


@register.filter
def render_with(value: Hashable, template_name: str) -> SafeString:
    """Render a template that needs nothing but `it` and the language, and remember the result."""
    return _rendered(value, template_name, get_language())


@register.filter
def render_each(values: Iterable[Hashable], template_name: str) -> SafeString:
    """Like `render_with`, for each value in turn."""
    language = get_language()
    return mark_safe("".join([_rendered(value, template_name, language) for value in values]))


@lru_cache(1 << 14, typed=True)
def _rendered(value: Hashable, template_name: str, language: str | None) -> SafeString:
    # Localising changes none of a table's small numbers, and is slow.
    context = Context({"it": value}, use_l10n=False)
    return mark_safe(Engine.get_default().get_template(template_name).render(context).strip())


@register.filter
def url_of(match_id: UUID, name: str) -> str:
    return _url_under(get_script_prefix(), match_id, name)


@lru_cache(1 << 12)
def _url_under(script_prefix: str, match_id: UUID, name: str) -> str:
    return reverse(name, args=[match_id])


@receiver(file_changed)
def forget_fragments(**kwargs: Any) -> None:
    _rendered.cache_clear()
