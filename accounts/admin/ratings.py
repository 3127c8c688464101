from django.contrib import admin

from accounts.admin.histories import HistoryAdmin
from accounts.models import RatingChange


@admin.register(RatingChange)
class RatingChangeAdmin(HistoryAdmin):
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

    @admin.display(description="Against")
    def against(self, change: RatingChange) -> str:
        opponent = change.opponent or change.opponent_level or "Former player"
        return f"{opponent} ({change.opponent_rating.points})"
