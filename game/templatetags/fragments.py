"""A quicker `include` and `url`, for what every drawing of a table repeats."""

from collections.abc import Hashable, Iterable
from functools import lru_cache
from typing import Any
from uuid import UUID

from django import template
from django.dispatch import receiver
from django.template.loader import render_to_string
from django.urls import get_script_prefix, reverse
from django.utils.autoreload import file_changed
from django.utils.safestring import SafeString, mark_safe

register = template.Library()


@register.filter
@lru_cache(1 << 14, typed=True)
def render_with(value: Hashable, template_name: str) -> SafeString:
    """Render a template that needs nothing but `it`, and remember the result."""
    return mark_safe(render_to_string(template_name, {"it": value}).strip())


@register.filter
def render_each(values: Iterable[Hashable], template_name: str) -> SafeString:
    """Like `render_with`, for each value in turn."""
    return mark_safe("".join([render_with(value, template_name) for value in values]))


@register.filter
def url_of(match_id: UUID, name: str) -> str:
    return _url_under(get_script_prefix(), match_id, name)


@lru_cache(1 << 12)
def _url_under(script_prefix: str, match_id: UUID, name: str) -> str:
    return reverse(name, args=[match_id])


@receiver(file_changed)
def forget_fragments(**kwargs: Any) -> None:
    render_with.cache_clear()
