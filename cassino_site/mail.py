import logging
from collections.abc import Sequence
from http import HTTPStatus

from django.core.mail import EmailMessage
from django.core.mail.backends import smtp
from django.utils.translation import gettext as _

from game.services.errors import Refused

logger = logging.getLogger(__name__)


class MailNotSent(Refused):
    status = HTTPStatus.SERVICE_UNAVAILABLE


class EmailBackend(smtp.EmailBackend):
    """When the mail server fails, the operator gets the traceback and the visitor a sentence."""

    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        try:
            return super().send_messages(email_messages)
        except OSError as error:  # SMTP's own errors are among these.
            logger.exception("The mail server in EMAIL_URL did not take a message")
            raise MailNotSent(_("The email could not be sent. Please try again later.")) from error
