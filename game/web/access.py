"""The one place that decides who may touch a match."""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec, TypeAlias
from uuid import UUID

from django.http import Http404, HttpResponse
from django.views.decorators.cache import never_cache

from game.match_state import MatchState
from game.models import Match, Room, Seat
from game.web.visitors import Request

P = ParamSpec("P")
SeatedView: TypeAlias = Callable[Concatenate[Request, MatchState, Seat, P], HttpResponse]


def state_or_404(match_id: UUID) -> MatchState:
    try:
        return MatchState.load(match_id)
    except Match.DoesNotExist:
        raise Http404 from None


def seat_or_404(request: Request, match_id: UUID) -> tuple[MatchState, Seat]:
    """To a stranger, a match that exists looks like one that doesn't."""
    state = state_or_404(match_id)
    seat = state.seat_of(request.visitor.player)
    if seat is None:
        raise Http404
    return state, seat


def onlooker_or_404(request: Request, match_id: UUID) -> tuple[MatchState, Seat | None]:
    """A player, or anyone at all once a player has shared the finished match."""
    state = state_or_404(match_id)
    seat = state.seat_of(request.visitor.player)
    if seat is None and not state.match.is_public:
        raise Http404
    return state, seat


def room_known_to(request: Request, match: Match) -> Room | None:
    """The match's room, if the visitor may be led to it. A room's address holds its code."""
    room, player = match.room, request.visitor.player
    may_know = room and (room.is_lobby or room.members.of(player).current().exists())
    return room if may_know else None


def seated(view: SeatedView[P]) -> Callable[..., HttpResponse]:
    """Give a view the match and the visitor's seat in place of the match's id."""

    @never_cache
    @wraps(view)
    def guarded(
        request: Request, match_id: UUID, *args: P.args, **kwargs: P.kwargs
    ) -> HttpResponse:
        return view(request, *seat_or_404(request, match_id), *args, **kwargs)

    return guarded
