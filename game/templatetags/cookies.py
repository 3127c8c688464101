"""Telling a script where to keep a cookie."""

from django import template
from django.conf import settings

from game.web.cookies import cookie_name

register = template.Library()

register.simple_tag(cookie_name)


@register.simple_tag
def cookie_path() -> str:
    return settings.SESSION_COOKIE_PATH
