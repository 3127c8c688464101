"""Ratings, for any page."""

from typing import Any

from django import template

from accounts.models import User
from accounts.ratings import LEVEL_RATINGS

register = template.Library()


@register.inclusion_tag("accounts/_own_rating.html", takes_context=True)
def own_rating(context: template.Context) -> dict[str, Any]:
    """A sentence with the visitor's rating, or nothing if they have none."""
    user = context.get("user")
    return {"rating": user.rating if isinstance(user, User) else None}


@register.simple_tag
def level_rating(level: str) -> int | str:
    """The fixed rating of a level, or nothing for what is not one, such as an open seat."""
    return LEVEL_RATINGS[level].points if level in LEVEL_RATINGS else ""


@register.filter
def gain(points: int) -> str:
    return f"{points:+}".replace("-", "−") if points else "±0"
