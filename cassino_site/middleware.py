"""Calm answers for two things that can go wrong with any request."""

import sys
from http import HTTPStatus

from django.conf import settings
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin
from django.views import defaults


class RequestSizeMiddleware(MiddlewareMixin):
    """Refuses an oversized request before reading it. Django's own limit exempts files."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        size = request.headers.get("Content-Length", "")
        if size.isdecimal() and int(size) > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            return _page(HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
        return None


def server_error(request: HttpRequest) -> HttpResponse:
    """A locked, full or absent database is a pause and not a fault. Its transaction is undone."""
    if not isinstance(sys.exception(), OperationalError | InterfaceError):
        return defaults.server_error(request)
    response = _page(HTTPStatus.SERVICE_UNAVAILABLE)
    response["Retry-After"] = "2"
    return response


def _page(status: HTTPStatus) -> HttpResponse:
    # Drawn without the request, whose user would have to be read from the database.
    return HttpResponse(render_to_string(f"{status.value}.html"), status=status)
