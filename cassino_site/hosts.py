"""Answering to any IP address, which ALLOWED_HOSTS has no pattern for.

A container can't know the address that its visitors use, and a laptop's address changes. DNS
rebinding needs a name, so an address is safe to answer to. It is not safe to put in an email.
"""

from http import HTTPStatus
from ipaddress import ip_address
from typing import Any

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port, validate_host
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _


class AnyIPAddressMiddleware(MiddlewareMixin):
    """Checks the host in Django's place, against KNOWN_HOSTS."""

    def process_request(self, request: HttpRequest) -> None:
        host = _host_of(request)
        if not validate_host(host, settings.KNOWN_HOSTS):
            try:
                ip_address(host.strip("[]"))
            except ValueError:
                raise DisallowedHost(f"You may need to add {host!r} to ALLOWED_HOSTS.") from None

    def process_view(self, request: HttpRequest, *args: Any) -> HttpResponse | None:
        """Anyone could otherwise have a user's reset link lead to an address of their own."""
        route = request.resolver_match and request.resolver_match.url_name
        if route != "account_reset_password":
            return None
        if validate_host(_host_of(request), settings.KNOWN_HOSTS):
            return None
        reason = _(
            "A password can’t be reset at this address, because the site can’t tell that the"
            " address is its own. If you run the site, add it to ALLOWED_HOSTS."
        )
        return render(request, "refused.html", {"reason": reason}, status=HTTPStatus.BAD_REQUEST)


def _host_of(request: HttpRequest) -> str:
    return split_domain_port(request.get_host())[0]
