"""Web Push: the site's key, the services that it posts to, and one encrypted message."""

import json
import logging
import re
from hashlib import sha256
from http import HTTPStatus
from urllib.parse import urlsplit

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.utils.crypto import salted_hmac
from django.utils.http import urlsafe_base64_encode

from game.models import IDLE_LIMITS, Subscription
from game.wording.alerts import Message

logger = logging.getLogger(__name__)

# Chrome's and its kin's, Firefox's, Safari's and Edge's. A browser could name any address at all.
_PUSH_SERVICE = re.compile(
    r"https://(fcm\.googleapis\.com|jmt17\.google\.com|updates\.push\.services\.mozilla\.com"
    r"|[a-z0-9-]+\.push\.apple\.com|[a-z0-9-]+\.notify\.windows\.com)/[!-~]+"
)
# The browser has unsubscribed, or it subscribed to a key that the site no longer has.
_DEAD = (HTTPStatus.NOT_FOUND, HTTPStatus.GONE, HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN)
_TIMEOUT = 10


def is_push_service(endpoint: str) -> bool:
    return bool(_PUSH_SERVICE.fullmatch(endpoint))


def public_key() -> str:
    point = _private_key().public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return urlsafe_base64_encode(point)


def send_push(subscription: Subscription, message: Message) -> None:
    # These take a third of a second to import, and many sites never need them.
    import requests
    from py_vapid import Vapid
    from pywebpush import WebPushException, webpush

    if not is_push_service(subscription.endpoint):
        return
    keys = {"p256dh": subscription.p256dh, "auth": subscription.auth}
    data = {"title": str(message.title), "body": str(message.text), "path": message.path}
    service = urlsplit(subscription.endpoint).hostname
    try:
        with requests.Session() as session:
            session.max_redirects = 0
            webpush(
                {"endpoint": subscription.endpoint, "keys": keys},
                json.dumps(data, ensure_ascii=False),
                # The strict check would refuse a site whose name has no dot.
                vapid_private_key=Vapid(_private_key(), {"no-strict": True}),
                vapid_claims={"sub": f"https://{urlsplit(subscription.origin).hostname}"},
                # For a device that is off, the service keeps the latest message of each topic.
                ttl=int(max(IDLE_LIMITS).total_seconds()),
                headers={"Topic": _topic(message), "Urgency": "high"},
                timeout=_TIMEOUT,
                requests_session=session,
            )
    except WebPushException as error:
        status = error.response.status_code
        logger.warning("%s refused an alert, with status %s", service, status)
        if status in _DEAD:
            Subscription.objects.filter(id=subscription.id, endpoint=subscription.endpoint).delete()
    except requests.RequestException as error:
        # Its text would put the endpoint in the log.
        logger.warning("%s did not take an alert: %s", service, type(error).__name__)


def _topic(message: Message) -> str:
    return sha256(message.path.encode()).hexdigest()[:32]


def _private_key() -> ec.EllipticCurvePrivateKey:
    """From SECRET_KEY, so that it needs no set-up, and is shared and backed up as that is."""
    digest = salted_hmac("game.alerts.push", "", algorithm="sha256").digest()
    # Without its last byte, the number is always below the curve's order.
    return ec.derive_private_key(int.from_bytes(digest[:-1]), ec.SECP256R1())
