"""Players' progress with puzzles. It shows no card of any match."""

from django.contrib import admin
from django.urls import reverse
from django.utils.html import format_html

from game.admin.readonly import ReadOnlyAdmin
from game.models import Mistake, PuzzleAttempt
from game.models.puzzles import PlayerRow


class PlayerRowAdmin(ReadOnlyAdmin):
    list_filter = [("solved_at", admin.EmptyFieldListFilter)]
    allowed_lookups = ("solved_at__isempty", "user")
    ordering = ["-id"]
    sortable_by = ()

    @admin.display
    def player(self, row: PlayerRow) -> str:
        return str(row.user or "A guest")


@admin.register(PuzzleAttempt)
class PuzzleAttemptAdmin(PlayerRowAdmin):
    list_display = ["puzzle", "player", "restarts", "solved_at", "updated_at"]
    fields = ["puzzle", "player", "line", "restarts", "is_helped", "solved_at", "updated_at"]
    list_select_related = ["user"]
    search_fields = ["=puzzle", "user__username"]
    search_help_text = "A puzzle’s id, or part of a username."


@admin.register(Mistake)
class MistakeAdmin(PlayerRowAdmin):
    list_display = ["__str__", "player", "match", "misses", "due_on", "solved_at"]
    fields = ["player", "match", "ply", "misses", "due_on", "solved_at"]
    list_select_related = ["user", "review__seat__match"]
    search_fields = ["user__username"]
    search_help_text = "Part of a username."

    @admin.display
    def match(self, mistake: Mistake) -> str:
        match = mistake.review.seat.match
        url = reverse("admin:game_match_change", args=[match.id])
        return format_html('<a href="{}">{}</a>', url, match)
