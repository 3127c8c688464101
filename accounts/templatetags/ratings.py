"""Ratings, for any page."""

from django import template

from accounts.ratings.scale import LEVEL_RATINGS

register = template.Library()


@register.simple_tag
def level_rating(level: str) -> int | str:
    """The fixed rating of a level, or nothing for what is not one, such as an open seat."""
    return LEVEL_RATINGS[level].points if level in LEVEL_RATINGS else ""


@register.filter
def gain(points: int) -> str:
    return f"{points:+}".replace("-", "−") if points else "±0"
