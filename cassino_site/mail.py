import logging
from base64 import b64encode
from collections.abc import Sequence
from http import HTTPStatus
from smtplib import SMTP, SMTPAuthenticationError

from django.core.mail import EmailMessage
from django.core.mail.backends import smtp
from django.utils.translation import gettext as _

from game.services import Refused

logger = logging.getLogger(__name__)

_SIGNED_IN, _SEND_MORE = 235, 334


class MailNotSent(Refused):
    status = HTTPStatus.SERVICE_UNAVAILABLE


class EmailBackend(smtp.EmailBackend):
    """When the mail server fails, the operator gets the traceback and the visitor a sentence."""

    def open(self) -> bool | None:
        username, password = self.username, self.password
        if not (username and password) or f"{username}{password}".isascii():
            return super().open()
        # smtplib signs in only with ASCII, and Django skips that step if there is no password.
        self.password = ""
        try:
            is_new = super().open()
        finally:
            self.password = password
        if is_new and self.connection:
            _log_in_with_utf8(self.connection, username, password)
        return is_new

    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        try:
            return super().send_messages(email_messages)
        except OSError as error:  # SMTP's own errors are among these.
            logger.exception("The mail server in EMAIL_URL did not take a message")
            raise MailNotSent(_("The email could not be sent. Please try again later.")) from error


def _log_in_with_utf8(connection: SMTP, username: str, password: str) -> None:
    def encoded(text: str) -> str:
        return b64encode(text.encode()).decode()

    connection.ehlo_or_helo_if_needed()
    if "PLAIN" in connection.esmtp_features.get("auth", "").upper().split():
        lines = ["AUTH PLAIN " + encoded(f"\0{username}\0{password}")]
    else:
        lines = ["AUTH LOGIN", encoded(username), encoded(password)]
    for line in lines:
        code, reply = connection.docmd(line)
        if code != _SEND_MORE:
            break
    if code != _SIGNED_IN:
        connection.close()
        raise SMTPAuthenticationError(code, reply)
