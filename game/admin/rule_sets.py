from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from game.admin.readonly import ReadOnlyAdmin
from game.models import RuleSet


@admin.register(RuleSet)
class RuleSetAdmin(ReadOnlyAdmin):
    list_display = ["name", "user", "used_at"]
    list_select_related = ["user"]
    fields = ["name", "user", "settings", "used_at"]
    search_fields = ["name"]
    ordering = ["-used_at"]

    def view_on_site(self, rule_set: RuleSet) -> str:
        return rule_set.get_absolute_url()

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        """A name can be offensive, and nothing depends on the row."""
        return request.user.has_perm("game.delete_ruleset")
