from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from game.admin.validation import ValidatingAdmin


class ReadOnlyAdmin(ValidatingAdmin):
    """Rows that only the services write, whoever is asking."""

    list_per_page = 50
    # Each of these would count the whole table again.
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False
