"""The list of matches, a match's page, and the few things that staff may do to one."""

from collections.abc import Callable
from typing import Any, cast
from uuid import UUID

from django.contrib import admin, messages
from django.contrib.auth import get_user_model
from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path
from django.utils.decorators import method_decorator
from django.views.decorators.http import require_POST

from game.admin.inspection import Inspection, MoveNumber
from game.admin.readonly import ReadOnlyAdmin
from game.admin.search import ActivityFilter, LevelFilter, matching, name_containing
from game.audits.matches import audit_match, read_steadily
from game.match_state import MatchState
from game.models import Match, Seat
from game.names import GUEST
from game.players import Player
from game.services.errors import Stale
from game.services.matches.owners import rename_seats
from game.services.matches.resigning import close_match
from game.services.rooms.members import rename_members
from game.web.visitors import Request


@admin.register(Match)
class MatchAdmin(ReadOnlyAdmin):
    list_display = ["__str__", "players", "game", "status", "created_at", "updated_at"]
    list_filter = ["status", ActivityFilter, "game", "is_rated", LevelFilter, "created_at"]
    allowed_lookups = (
        "status__exact",
        "activity",
        "game__exact",
        "is_rated__exact",
        "daily",
        "room",
        "level",
        "created_at__gte",
        "created_at__lt",
        "seats__user",
    )
    ordering = ["-created_at"]
    sortable_by = ["created_at"]
    search_fields = ["id"]
    search_help_text = "An id or part of one, a player’s name, or a date such as 2026-03-14."
    inspection_template = "admin/game/match/inspection.html"

    def get_queryset(self, request: HttpRequest) -> QuerySet[Match]:
        return super().get_queryset(request).prefetch_related("seats")

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Match], search_term: str
    ) -> tuple[QuerySet[Match], bool]:
        term = search_term.strip()
        return (
            queryset.filter(matching(term, self.seats_named(term))) if term else queryset
        ), False

    def seats_named(self, name: str) -> Q:
        return name_containing(name)

    @admin.display
    def players(self, match: Match) -> str:
        seats = match.seats.all()
        return ", ".join(f"{seat} ({seat.level})" if seat.level else str(seat) for seat in seats)

    def get_urls(self) -> list[URLPattern]:
        views: list[tuple[str, Callable[..., HttpResponse], str]] = [
            ("rounds/<int:round_number>/moves/<int:moves>/", self.move_view, "move"),
            ("close/", self.close_view, "close"),
            ("seats/<int:number>/clear-name/", self.clear_name_view, "clear_name"),
        ]
        staff_only = self.admin_site.admin_view
        return [
            path(f"<uuid:match_id>/{route}", staff_only(view), name=f"game_match_{name}")
            for route, view, name in views
        ] + super().get_urls()

    def change_view(
        self, request: HttpRequest, object_id: str, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        if request.method == "POST":
            raise PermissionDenied
        self._require(request)
        match = self.get_object(request, object_id)
        if match is None:
            raise Http404
        return self._page(request, _inspect(request, match.id))

    def move_view(
        self, request: HttpRequest, match_id: UUID, round_number: int, moves: int
    ) -> HttpResponse:
        """Only a POST reveals hidden cards, so that no link, prefetch or stray click can."""
        self._require(request)
        inspection = _inspect(request, match_id)
        inspection.asked_for = MoveNumber(round_number, moves)
        if inspection.asked_for not in inspection.move_numbers:
            raise Http404
        if request.method == "POST" and not inspection.match.is_revealed:
            self._require(request, "game.view_hidden_cards")
            if inspection.refusal:
                refused = self._page(request, inspection)
                refused.status_code = 403
                return refused
            look = f"Looked at the hidden cards of round {round_number}, after move {moves}."
            self.log_change(request, inspection.match, look)
            inspection.is_revealed = True
        return self._page(request, inspection)

    def close_view(self, request: HttpRequest, match_id: UUID) -> HttpResponse:
        self._require(request, "game.change_match")
        match = get_object_or_404(Match, id=match_id)
        if match.is_rated and not match.is_over and match.seats.filter(user=request.user.pk):
            refusal = "You play in this rated match, so only other staff can close it."
            self.message_user(request, refusal, messages.ERROR)
            return redirect("admin:game_match_change", match_id)
        if request.method != "POST":
            return self._render(
                request, "admin/game/match/close.html", match, title=f"Close {match}?"
            )
        try:
            close_match(state=MatchState(match, list(match.seats.all())))
        except Stale:
            self.message_user(request, "The match was already over.", messages.WARNING)
        else:
            self.log_change(request, match, "Closed the match.")
            self.message_user(request, "The match is closed.")
        return redirect("admin:game_match_change", match_id)

    @method_decorator(require_POST)
    def clear_name_view(self, request: HttpRequest, match_id: UUID, number: int) -> HttpResponse:
        self._require(request, "game.change_seat")
        seat = get_object_or_404(Seat.objects.exclude(guest=""), match=match_id, number=number)
        rename_seats(seats=Seat.objects.filter(guest=seat.guest), name=GUEST)
        rename_members(guest=seat.guest, name=GUEST)
        self.log_change(request, seat.match, f"Cleared the name of the guest in seat {number}.")
        self.message_user(request, "The guest’s name is cleared from all of their matches.")
        return redirect("admin:game_match_change", match_id)

    def _require(self, request: HttpRequest, *permissions: str) -> None:
        if not (self.has_view_permission(request) and request.user.has_perms(permissions)):
            raise PermissionDenied

    def _page(self, request: HttpRequest, inspection: Inspection) -> HttpResponse:
        match = inspection.match
        users = self.admin_site.get_model_admin(get_user_model())
        context = {
            "inspection": inspection,
            "user_opts": users.opts,
            "may_view_users": users.has_view_permission(request),
        }
        return self._render(request, self.inspection_template, match, title=str(match), **context)

    def _render(self, request: HttpRequest, page: str, match: Match, **more: Any) -> HttpResponse:
        context = {**self.admin_site.each_context(request), "opts": self.opts, "match": match}
        return TemplateResponse(request, page, context | more)


def _inspect(request: HttpRequest, match_id: UUID) -> Inspection:
    visitor = cast(Request, request).visitor
    try:
        audited = read_steadily(match_id, lambda match: (match, audit_match(match)))
        return Inspection(*audited, viewers=(visitor.player, Player(guest=visitor.guest)))
    except Match.DoesNotExist as error:
        raise Http404 from error
