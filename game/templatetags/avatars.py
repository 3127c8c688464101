"""Faces for people who are not at a dealt table."""

from django import template

from game.models import Seat
from game.pages.table.presenters.seats import Avatar, avatar_of
from game.players import PORTRAITS, Player

register = template.Library()


@register.filter
def seat_avatar(seat: Seat, sides: int) -> Avatar:
    return avatar_of(seat, seat.number % sides)


@register.filter
def player_avatar(player: Player, place: int = 0) -> Avatar:
    """Those who have chosen no portrait get ones that differ from their neighbours'."""
    portrait = player.portrait or PORTRAITS[(1 + 5 * place) % len(PORTRAITS)]
    return avatar_of(Seat(portrait=portrait), place % 4)
