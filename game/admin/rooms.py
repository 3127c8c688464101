"""Rooms and the lobby: their members and tables, and closing them."""

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html, format_html_join

from game.admin.readonly import ReadOnlyAdmin
from game.models import Room
from game.models.rooms import tidy_code
from game.services.rooms.members import clear_names, set_closed

MOST_MEMBERS_LISTED = 100


@admin.register(Room)
class RoomAdmin(ReadOnlyAdmin):
    list_display = ["__str__", "code", "here_now", "created_at", "seated_at", "closed_at"]
    fields = [
        "name",
        "code",
        "members",
        "tables",
        "seating_count",
        "created_at",
        "seated_at",
        "closed_at",
    ]
    search_fields = ["name"]
    search_help_text = "Part of a room’s name, or its code."
    ordering = ["-created_at"]
    sortable_by = ["created_at"]
    actions = ["close", "reopen", "clear_names"]

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Room], search_term: str
    ) -> tuple[QuerySet[Room], bool]:
        """A code is shown with a space in it, and will be reported so."""
        by_name, may_repeat = super().get_search_results(request, queryset, search_term)
        code = tidy_code(search_term)
        return by_name | queryset.filter(code=code) if code else by_name, may_repeat

    def view_on_site(self, room: Room) -> str:
        return room.get_absolute_url()

    def has_close_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("game.change_room")

    @admin.display
    def here_now(self, room: Room) -> int:
        return room.members.present().count()

    @admin.display
    def members(self, room: Room) -> str:
        members = room.members.select_related("user").order_by("joined_at")[:MOST_MEMBERS_LISTED]
        rows = []
        for member in members:
            facts = {
                "guest": member.guest,
                "host": member.is_host,
                "here": member.is_present,
                "removed": member.is_removed,
            }
            rows.append((member, ", ".join(fact for fact, holds in facts.items() if holds)))
        return format_html_join("", "<div><bdi>{}</bdi> <small>{}</small></div>", rows)

    @admin.display
    def tables(self, room: Room) -> str:
        matches = reverse("admin:game_match_changelist")
        return format_html('<a href="{}?room={}">Its matches</a>', matches, room.id)

    @admin.action(description="Close the selected rooms", permissions=["close"])
    def close(self, request: HttpRequest, rooms: QuerySet[Room]) -> None:
        for room in rooms:
            set_closed(room=room, is_closed=True)
            self.log_change(request, room, "Closed the room.")
        self.message_user(request, "Closed. Tables that had been dealt play on.")

    @admin.action(description="Reopen the selected rooms", permissions=["close"])
    def reopen(self, request: HttpRequest, rooms: QuerySet[Room]) -> None:
        for room in rooms:
            set_closed(room=room, is_closed=False)
            self.log_change(request, room, "Reopened the room.")
        self.message_user(request, "Reopened.")

    @admin.action(
        description="Clear the names of the rooms and their guests", permissions=["close"]
    )
    def clear_names(self, request: HttpRequest, rooms: QuerySet[Room]) -> None:
        for room in rooms:
            clear_names(room=room)
            self.log_change(request, room, "Cleared the names.")
        self.message_user(request, "The names are cleared.")
