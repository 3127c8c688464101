"""A day's result, for the table and for other pages."""

from django import template

from game.models import Seat
from game.pages.daily.presenters import DailyResult
from game.web.numbers import signed

register = template.Library()

register.filter(signed)


@register.filter
def daily_result(seat: Seat) -> DailyResult:
    return DailyResult(seat)
