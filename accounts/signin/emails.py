"""An account's address. `User.email` is the one that works, and a new one waits to be confirmed.

So typing somebody else's address gains nothing, and tells nothing about who has an account.
"""

from allauth.account.models import EmailAddress
from allauth.core import ratelimit
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts.models import User
from cassino_site.hosts import check_may_mail_links
from game.services.errors import Refused
from game.wording.text import marked


def unconfirmed_email_of(user: User) -> str:
    waiting = EmailAddress.objects.filter(user=user).exclude(email=user.email)
    return waiting.values_list("email", flat=True).first() or ""


def send_confirmation(request: HttpRequest, user: User, email: str) -> None:
    """Keeps the address even if no link can be sent, and tells the user what happened."""
    address = _await_confirmation(user, email)
    if address.verified:
        messages.success(request, _("Your email address is saved."))
        return
    try:
        check_may_mail_links(request)
        if not ratelimit.consume(request, action="confirm_email", key=email):
            raise Refused(_("Too many links have been asked for just now. Try again in an hour."))
        address.send_confirmation(request)
    except Refused as refusal:
        messages.warning(request, str(refusal))
    else:
        sent = _("To confirm %(email)s, open the link that we have sent to it.")
        messages.info(request, sent % {"email": marked(email)})


@transaction.atomic
def remove_email(*, user: User) -> None:
    User.objects.filter(pk=user.pk).update(email="")
    EmailAddress.objects.filter(user=user).delete()


@transaction.atomic
def _await_confirmation(user: User, email: str) -> EmailAddress:
    """The link to any address that was waiting stops working."""
    EmailAddress.objects.filter(user=user).exclude(email__in=[user.email, email]).delete()
    return EmailAddress.objects.get_or_create(user=user, email=email)[0]
