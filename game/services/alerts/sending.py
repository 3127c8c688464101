"""Alerts are best-effort: sent after the commit, on other threads, and never tried again."""

import logging
import time
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from django.conf import settings
from django.db import connection, transaction
from django.urls import set_script_prefix
from django.utils import translation

from game.models import Subscription
from game.services.alerts.mail import send_mail
from game.services.alerts.push import send_push
from game.wording.alerts import Message

logger = logging.getLogger(__name__)

# Long enough for a page that is being looked at to say so.
SECONDS_TO_WAIT = 4.0

# Apart, so that a mail server that hangs holds up no push.
_pushes = ThreadPoolExecutor(4, "push")
_mails = ThreadPoolExecutor(1, "mail")


def send_alert(
    *,
    subscriptions: Iterable[Subscription],
    message: Message,
    is_needed: Callable[[], bool] = lambda: True,
) -> None:
    """`is_needed` is asked just before each is sent."""
    for subscription in subscriptions:
        transaction.on_commit(partial(_queue, subscription, message, is_needed))


def _queue(subscription: Subscription, message: Message, is_needed: Callable[[], bool]) -> None:
    pool = _mails if subscription.is_mail else _pushes
    pool.submit(_send, subscription.id, message, is_needed, due=time.monotonic() + SECONDS_TO_WAIT)


def _send(id_: int, message: Message, is_needed: Callable[[], bool], *, due: float) -> None:
    time.sleep(max(0, due - time.monotonic()))
    # Each thread has its own.
    set_script_prefix(settings.FORCE_SCRIPT_NAME or "/")
    try:
        subscription = Subscription.objects.filter(id=id_).exclude(user__is_active=False).first()
        if subscription and is_needed():
            with translation.override(subscription.language):
                (send_mail if subscription.is_mail else send_push)(subscription, message)
    except Exception:
        logger.exception("An alert could not be sent")
    finally:
        connection.close()
