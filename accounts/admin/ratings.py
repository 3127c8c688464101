from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from accounts.admin.matches import link_to_match
from accounts.models import RatingChange, User
from game.admin.readonly import ReadOnlyAdmin
from game.names import name_key


@admin.register(RatingChange)
class RatingChangeAdmin(ReadOnlyAdmin):
    list_display = [
        "id",
        "user",
        "__str__",
        "result",
        "against",
        "is_capped",
        "is_early",
        "for_match",
    ]
    list_select_related = ["user", "opponent"]
    list_filter = ["is_capped", "created_at"]
    allowed_lookups = ("is_capped__exact", "created_at__gte", "created_at__lt", "user", "match")
    ordering = ["-id"]
    sortable_by = ["id"]
    search_fields = ["user__username_key"]
    search_help_text = "A username, or part of one."

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[RatingChange], search_term: str
    ) -> tuple[QuerySet[RatingChange], bool]:
        users = User.objects.filter(username_key__contains=name_key(search_term))
        return (queryset.filter(user__in=users) if search_term else queryset), False

    @admin.display(description="Against")
    def against(self, change: RatingChange) -> str:
        opponent = change.opponent or change.opponent_level or "Former player"
        return f"{opponent} ({change.opponent_rating.points})"

    @admin.display(description="Match")
    def for_match(self, change: RatingChange) -> str | None:
        return link_to_match(change.match_id)
