from django import template

register = template.Library()


@register.filter
def signed(amount: int) -> str:
    """A ledger line's amount, as it changes the balance."""
    return f"{amount:+}"
