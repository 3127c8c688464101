"""Finds the true cause of a crash that lies in the data, and not in the code."""

import logging
from http import HTTPStatus
from typing import cast
from uuid import UUID

from django.contrib.auth import get_user_model
from django.core.exceptions import PermissionDenied, SuspiciousOperation
from django.db import IntegrityError, InterfaceError, OperationalError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _
from django.views.defaults import page_not_found
from django_htmx.http import HttpResponseClientRefresh

from game.audits.matches import audit_match, read_steadily
from game.models import UNFINISHED, Match, Member, Room
from game.services.errors import Refused

logger = logging.getLogger(__name__)

_EXPLAINED_ELSEWHERE = (
    Http404,
    InterfaceError,
    OperationalError,
    PermissionDenied,
    Refused,
    SuspiciousOperation,
)
# What comes of reading a room or a member that has just gone, or of saving a reference to one.
_VANISHED = (IntegrityError, Member.DoesNotExist, Room.DoesNotExist)
_RETRIED = "cassino.retried"


def is_match_damaged(match_id: UUID) -> bool:
    """Whether the match can't be replayed as it is stored. A lesser fault doesn't stop play."""
    return read_steadily(match_id, _fails_to_replay)


def _fails_to_replay(match: Match) -> bool:
    audit = audit_match(match)
    if not audit.rounds:
        return bool(audit.faults)
    points = [list(played.score.points) if played.score else None for played in audit.rounds]
    moves = sum(len(played.replay.turns) for played in audit.rounds)
    return points != [round_.points for round_ in match.rounds.all()] or moves != len(
        match.moves.all()
    )


class DamageMiddleware(MiddlewareMixin):
    """An account, a match or a room may go in mid-request, and a stored match may be damaged."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, _EXPLAINED_ELSEWHERE) or request.resolver_match is None:
            return None
        match_id, user_id = request.resolver_match.kwargs.get("match_id"), request.user.pk
        if match_id and not Match.objects.filter(id=match_id).exists():
            return page_not_found(request, Http404())
        if user_id and not get_user_model().objects.filter(pk=user_id).exists():
            reason = _("This account has just been deleted.")
            return render(request, "refused.html", {"reason": reason}, status=HTTPStatus.GONE)
        if isinstance(error, _VANISHED) and _RETRIED not in request.META:
            # Any request is safe to repeat, and every view knows what to say without its room.
            request.META[_RETRIED] = True
            return cast(HttpResponse, self.get_response(request))
        if match_id and is_match_damaged(match_id):
            logger.error("Match %s is damaged", match_id, exc_info=error)
            if request.headers.get("HX-Request"):
                return HttpResponseClientRefresh()
            is_unfinished = Match.objects.filter(id=match_id, status__in=UNFINISHED).exists()
            context = {"match_id": match_id, "is_unfinished": is_unfinished}
            return render(request, "damaged.html", context, status=HTTPStatus.CONFLICT)
        return None
