"""Calm answers for two things that can go wrong with any request."""

import logging
import sys
from http import HTTPStatus

from django.conf import settings
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin
from django.views import defaults

logger = logging.getLogger(__name__)


class RequestSizeMiddleware(MiddlewareMixin):
    """Refuses an oversized request before reading it. Django's own limit exempts files."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        size = request.headers.get("Content-Length", "")
        if size.isdecimal() and int(size) > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            return _page(HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
        return None


class DatabaseOutageMiddleware(MiddlewareMixin):
    """A locked, full or absent database is a pause and not a fault. Its transaction is undone."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, OperationalError | InterfaceError):
            return None
        logger.error("The database is unavailable", exc_info=error)
        return _pause()


def server_error(request: HttpRequest) -> HttpResponse:
    """`process_exception` hears only from views, and middleware also reads the session and user."""
    if isinstance(sys.exception(), OperationalError | InterfaceError):
        return _pause()
    return defaults.server_error(request)


def _pause() -> HttpResponse:
    response = _page(HTTPStatus.SERVICE_UNAVAILABLE)
    response["Retry-After"] = "2"
    return response


def _page(status: HTTPStatus) -> HttpResponse:
    # Drawn without the request, whose user would have to be read from the database.
    return HttpResponse(render_to_string(f"{status.value}.html"), status=status)
