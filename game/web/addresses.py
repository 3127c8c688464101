"""Which network address a request counts against."""

import logging
from functools import cache
from ipaddress import IPv6Address, ip_address, ip_network

from django.conf import settings
from django.http import HttpRequest

logger = logging.getLogger(__name__)

# A household or a phone is given a whole network of this size, and can send from any part of it.
IPV6_PREFIX = 64


def address_of(request: HttpRequest) -> str:
    """For a rate limit. A health check meets none, and so may go round the proxy unremarked."""
    if proxies_passed(request) < settings.ALLAUTH_TRUSTED_PROXY_COUNT:
        _warn_once()
    forwarded_for = request.headers.get("X-Forwarded-For", "")
    return client_address(request.META.get("REMOTE_ADDR", ""), forwarded_for)


def proxies_passed(request: HttpRequest) -> int:
    """If its sender is honest."""
    return len(_forwarded(request.headers.get("X-Forwarded-For", "")))


def client_address(peer: str, forwarded_for: str) -> str:
    """Each proxy adds to X-Forwarded-For, so their number says which address is the visitor's own.

    If the header is shorter than that, its first address is the furthest that a proxy vouches for.
    """
    hops = [*_forwarded(forwarded_for), peer]
    for text in (hops[-1 - settings.ALLAUTH_TRUSTED_PROXY_COUNT :][0], peer):
        try:
            address = ip_address(text)
        except ValueError:
            continue
        if isinstance(address, IPv6Address):
            network = ip_network((address.packed, IPV6_PREFIX), strict=False)
            return str(address.ipv4_mapped or network.network_address)
        return str(address)
    # A Unix socket has no address.
    return "0.0.0.0"


def _forwarded(header: str) -> list[str]:
    return list(filter(None, map(str.strip, header.split(","))))


@cache
def _warn_once() -> None:
    logger.warning(
        "A request came through fewer proxies than CASSINO_PROXIES counts. If that is usual, "
        "lower it or have each proxy add to X-Forwarded-For, or visitors can dodge rate limits."
    )
