from django import template
from django.utils.translation import gettext as _

from accounts.credit.reasons import opposition_words
from accounts.models import LedgerLine

register = template.Library()
register.filter(opposition_words)


@register.filter
def signed(amount: int) -> str:
    """A ledger line's amount, as it changes the balance."""
    return f"{amount:+}"


@register.filter
def reason_words(line: LedgerLine) -> str:
    if line.kind == LedgerLine.Kind.CORRECTION:
        # Translators: %(reason)s is as a member of staff typed it, in any language.
        return _("Correction: %(reason)s") % {"reason": line.reason}
    return line.explanation
