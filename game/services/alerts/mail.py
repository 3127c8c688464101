"""An alert by mail, and the link that stops them."""

from contextlib import suppress

from django.conf import settings
from django.core.mail import EmailMessage
from django.core.signing import BadSignature, Signer
from django.urls import reverse

from game.models import Subscription
from game.services.errors import Refused
from game.signals import finding_email
from game.wording.alerts import Message, mail_text

_SALT = "game.alerts.mail"


def confirmed_email_of(user_id: int | None) -> str:
    if not (user_id and settings.SENDS_MAIL):
        return ""
    answers = finding_email.send(sender=Subscription, user_id=user_id)
    return next((answer for _receiver, answer in answers if answer), "")


def send_mail(subscription: Subscription, message: Message) -> None:
    address = confirmed_email_of(subscription.user_id)
    if not address:
        return
    stop = subscription.origin + stop_path(subscription.user_id)
    mail = EmailMessage(
        subject=f"{settings.ACCOUNT_EMAIL_SUBJECT_PREFIX}{message.title}",
        body=mail_text(message, origin=subscription.origin, stop=stop),
        to=[address],
        headers={
            "List-Unsubscribe": f"<{stop}>",
            "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
            "Auto-Submitted": "auto-generated",
        },
    )
    # The backend has logged the cause, and no visitor is here to be told.
    with suppress(Refused):
        mail.send()


def stop_path(user_id: int | None) -> str:
    return reverse("stop-mail", args=[Signer(salt=_SALT).sign(str(user_id))])


def user_id_in(token: str) -> int | None:
    """Whose mail the link stops."""
    try:
        return int(Signer(salt=_SALT).unsign(token))
    except BadSignature:
        return None
