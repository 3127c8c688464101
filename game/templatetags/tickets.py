from django import template

from game.tickets import Ticket

register = template.Library()


@register.simple_tag
def new_ticket() -> Ticket:
    """For a form that starts a match, which then includes `site/_ticket.html`."""
    return Ticket.issue()
