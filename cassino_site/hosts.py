"""Answering to any IP address, which ALLOWED_HOSTS has no pattern for.

A container can't know the address that its visitors use, and a laptop's address changes. DNS
rebinding needs a name, so an address is safe to answer to. It is not safe to put in an email.
"""

from http import HTTPStatus
from ipaddress import ip_address

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest
from django.http.request import split_domain_port, validate_host
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from game.services.errors import Refused


class AnyIPAddressMiddleware(MiddlewareMixin):
    """Checks the host in Django's place, against KNOWN_HOSTS."""

    def process_request(self, request: HttpRequest) -> None:
        host = _host_of(request)
        if not validate_host(host, settings.KNOWN_HOSTS):
            try:
                ip_address(host.strip("[]"))
            except ValueError:
                raise DisallowedHost(f"You may need to add {host!r} to ALLOWED_HOSTS.") from None


class UnknownHost(Refused):
    status = HTTPStatus.BAD_REQUEST


def check_may_mail_links(request: HttpRequest) -> None:
    """Anyone could otherwise have a mailed link lead to an address of their own."""
    is_known = validate_host(_host_of(request), settings.KNOWN_HOSTS)
    if "*" in settings.ALLOWED_HOSTS and not is_known:
        raise UnknownHost(
            _(
                "No link can be mailed from this address, because the site can’t tell that the"
                " address is its own. If you run the site, add it to ALLOWED_HOSTS."
            )
        )


def _host_of(request: HttpRequest) -> str:
    return split_domain_port(request.get_host())[0]
