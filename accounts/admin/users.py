from typing import Any, cast

from allauth.account.adapter import get_adapter
from django import forms
from django.contrib import admin, messages
from django.contrib.auth.forms import BaseUserCreationForm
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Q, QuerySet
from django.http import HttpRequest

from accounts.models import User
from accounts.profile import services
from game.admin.readonly import ReadOnlyAdmin
from game.names import name_key

PRIVILEGES = ("is_staff", "is_superuser", "groups", "user_permissions")


def _staff(request: HttpRequest) -> User:
    return cast(User, request.user)


class PrivilegesForm(forms.ModelForm):  # type: ignore[type-arg]
    def clean(self) -> None:
        super().clean()
        stays = self.cleaned_data.get("is_staff") and self.cleaned_data.get("is_superuser")
        if not stays and self.instance.is_last_superuser():
            raise forms.ValidationError(_last_superuser(self.instance))


class NewAccountForm(BaseUserCreationForm):  # type: ignore[type-arg]
    def clean_username(self) -> str:
        """By the rules of signing up."""
        return str(get_adapter().clean_username(self.cleaned_data["username"]))


def _last_superuser(user: User) -> str:
    return f"Make another superuser first: {user} is the last who can sign in here."


@admin.register(User)
class UserAdmin(ReadOnlyAdmin):
    """Moderators act through the list's actions. Editing is for superusers, and for privileges."""

    list_display = ["username", "email", "is_active", "is_name_cleared", "is_staff", "date_joined"]
    list_filter = ["is_active", "is_name_cleared", "is_staff", "is_on_leaderboard"]
    allowed_lookups = tuple(f"{field}__exact" for field in list_filter)
    search_fields = ["username_key", "email"]
    ordering = ["-id"]
    actions = ["suspend", "reinstate", "clear_names"]
    readonly_fields = (
        "username",
        "shown_as",
        "email",
        "status",
        "date_joined",
        "last_login",
        "language",
        "balance",
        "current_rating",
        "leaderboard",
    )
    fieldsets = [
        (None, {"fields": readonly_fields}),
        ("Privileges", {"fields": PRIVILEGES, "classes": ["collapse"]}),
    ]
    form = PrivilegesForm
    filter_horizontal = ["groups", "user_permissions"]
    add_fieldsets = [
        (
            None,
            {
                "fields": ["username", "password1", "password2"],
                "description": "Tell the player this username and password yourself, as no mail "
                "is sent. They can change the password under You, then Account.",
            },
        )
    ]

    def get_fieldsets(self, request: HttpRequest, obj: User | None = None) -> Any:
        return self.fieldsets if obj else self.add_fieldsets

    def get_readonly_fields(self, request: HttpRequest, obj: User | None = None) -> Any:
        return self.readonly_fields if obj else ()

    def get_form(
        self, request: HttpRequest, obj: User | None = None, change: bool = False, **kwargs: Any
    ) -> Any:
        form = self.form if obj else NewAccountForm
        return super().get_form(request, obj, change, form=form, **kwargs)

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[User], search_term: str
    ) -> tuple[QuerySet[User], bool]:
        key = name_key(search_term)
        return queryset.filter(Q(username_key__contains=key) | Q(email__icontains=key)), False

    @admin.display
    def shown_as(self, user: User) -> str:
        if user.is_name_cleared:
            return f"{user.shown_name}, since staff cleared the name. The username still signs in."
        return user.shown_name

    @admin.display
    def status(self, user: User) -> str:
        return "Active" if user.is_active else "Suspended, so they can’t sign in."

    @admin.display(description="Rating")
    def current_rating(self, user: User) -> str:
        rating = user.rating
        if rating is None:
            return self.get_empty_value_display()
        return f"{rating.points}, provisional" if rating.is_provisional else str(rating.points)

    @admin.display
    def leaderboard(self, user: User) -> str:
        if user.is_on_leaderboard:
            return "They have asked to be listed, which also takes an established rating."
        return "They haven’t asked to be listed."

    def has_add_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("accounts.add_user")

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return _staff(request).is_superuser

    def has_moderate_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("accounts.change_user")

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        """One account at a time, and no staff account: the log of its actions would go with it."""
        is_player = obj is not None and not (obj.is_staff or obj.is_superuser)
        return is_player and request.user.has_perm("accounts.delete_user")

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        obj.save(update_fields=["is_staff", "is_superuser"] if change else None)

    def delete_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> Any:
        """Django would delete in one transaction, which would join the service's short ones."""
        if request.method in ("GET", "HEAD"):
            return super().delete_view(request, object_id, extra_context)
        user = self.get_object(request, object_id)
        if not (user and request.POST and self.has_delete_permission(request, user)):
            raise PermissionDenied
        name, pk = str(user), user.pk
        self.log_deletions(request, User.objects.filter(pk=pk))
        services.delete_account(user=user)
        return self.response_delete(request, name, pk)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Whoever may delete an account may delete all that goes with it, however much."""
        _rows, counts, _unpermitted, protected = super().get_deleted_objects(objs, request)
        return list(map(str, objs)), counts, set(), protected

    @admin.action(description="Suspend the selected accounts", permissions=["moderate"])
    def suspend(self, request: HttpRequest, users: QuerySet[User]) -> None:
        for user in self._within_reach(request, users):
            with transaction.atomic():
                if user.is_last_superuser():
                    self.message_user(request, _last_superuser(user), messages.ERROR)
                    continue
                User.objects.filter(pk=user.pk).update(is_active=False)
            self._report(request, user, "Suspended")

    @admin.action(description="Reinstate the selected accounts", permissions=["moderate"])
    def reinstate(self, request: HttpRequest, users: QuerySet[User]) -> None:
        for user in self._within_reach(request, users):
            User.objects.filter(pk=user.pk).update(is_active=True)
            self._report(request, user, "Reinstated")

    @admin.action(description="Clear the selected accounts’ names", permissions=["moderate"])
    def clear_names(self, request: HttpRequest, users: QuerySet[User]) -> None:
        for user in self._within_reach(request, users):
            services.clear_name(user=user)
            self._report(request, user, "Cleared the name of")

    def _within_reach(self, request: HttpRequest, users: QuerySet[User]) -> list[User]:
        reach = users.exclude(pk=_staff(request).pk)
        if not _staff(request).is_superuser:
            reach = reach.filter(is_staff=False, is_superuser=False)
        if reach.count() < users.count():
            warning = "Only a superuser can do this to staff, and nobody to their own account."
            self.message_user(request, warning, messages.WARNING)
        return list(reach)

    def _report(self, request: HttpRequest, user: User, done: str) -> None:
        self.log_change(request, user, f"{done} the account.")
        self.message_user(request, f"{done} {user}.")
