from typing import Any

from django.contrib import admin
from django.contrib.auth.admin import GroupAdmin
from django.contrib.auth.models import Group
from django.http import HttpRequest

from game.admin.validation import ValidatingAdmin

admin.site.unregister(Group)


@admin.register(Group)
class SuperuserGroupAdmin(ValidatingAdmin, GroupAdmin):
    """Editing a group hands out permissions, which is for superusers alone."""

    def has_add_permission(self, request: HttpRequest) -> bool:
        return request.user.is_superuser

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.is_superuser

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.is_superuser
