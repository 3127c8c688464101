from django import template

from game.tickets import Ticket

register = template.Library()


@register.inclusion_tag("game/_ticket.html")
def ticket_fields() -> dict[str, Ticket]:
    """The hidden fields of a form that starts a match."""
    return {"ticket": Ticket.issue()}
