from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html

from accounts.models import LedgerLine, RatingChange, User
from game.admin.readonly import ReadOnlyAdmin
from game.names import name_key


class HistoryAdmin(ReadOnlyAdmin):
    """Rows that a user gains, most of them from a match."""

    sortable_by = ["id"]
    search_fields = ["user__username_key"]
    search_help_text = "A username, or part of one."

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        users = User.objects.filter(username_key__contains=name_key(search_term))
        return (queryset.filter(user__in=users) if search_term else queryset), False

    @admin.display(description="Match")
    def for_match(self, row: LedgerLine | RatingChange) -> str | None:
        if row.match_id is None:
            return None
        url = reverse("admin:game_match_change", args=[row.match_id])
        return format_html('<a href="{}">{}</a>', url, row.match_id.hex[:8])
