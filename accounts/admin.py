"""The staff's pages for accounts and the ledger. Changes go through the services."""

from collections.abc import Mapping
from typing import Any, cast
from uuid import uuid4

from allauth.account.admin import EmailAddress
from django import forms
from django.contrib import admin, messages
from django.contrib.auth.admin import GroupAdmin
from django.contrib.auth.models import Group
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html, format_html_join
from django.utils.translation import gettext as _

from accounts import services
from accounts.models import LedgerLine, User
from game.admin import MatchAdmin, ReadOnlyAdmin, ValidatingAdmin, validate_lookup_routes
from game.models import Match
from game.names import name_key
from game.services import Stale

MAX_CORRECTION = 1_000_000
PRIVILEGES = ("is_staff", "is_superuser", "groups", "user_permissions")

admin.site.site_header = admin.site.site_title = "Cassino staff"
admin.site.index_title = "Matches, accounts and credit"
admin.site.enable_nav_sidebar = False
validate_lookup_routes(admin.site)
# Whoever can edit an account's address can reset its password.
admin.site.unregister([EmailAddress, Group])


def _staff(request: HttpRequest) -> User:
    return cast(User, request.user)


admin.site.unregister(Match)


@admin.register(Match)
class MatchWithAccountsAdmin(MatchAdmin):
    """Adds what the game's own admin can't know: usernames and awards."""

    inspection_template = "admin/accounts/match.html"

    def seats_named(self, name: str) -> Q:
        """A cleared name is gone from its seats, so look among the usernames as well."""
        users = User.objects.filter(username_key__contains=name_key(name))
        return super().seats_named(name) | Q(user__in=users)


@admin.register(Group)
class SuperuserGroupAdmin(ValidatingAdmin, GroupAdmin):
    """Editing a group hands out permissions, which is for superusers alone."""

    def has_add_permission(self, request: HttpRequest) -> bool:
        return _staff(request).is_superuser

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return _staff(request).is_superuser

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return _staff(request).is_superuser


class PrivilegesForm(forms.ModelForm):  # type: ignore[type-arg]
    def clean(self) -> None:
        super().clean()
        stays = self.cleaned_data.get("is_staff") and self.cleaned_data.get("is_superuser")
        if not stays and self.instance.is_last_superuser():
            raise forms.ValidationError(_last_superuser(self.instance))


def _last_superuser(user: User) -> str:
    refusal = _("Make another superuser first: %(name)s is the last who can sign in here.")
    return refusal % {"name": user}


@admin.register(User)
class UserAdmin(ReadOnlyAdmin):
    """Moderators act through the list's actions. The form is for superusers, and for privileges."""

    list_display = ["username", "email", "is_active", "is_name_cleared", "is_staff", "date_joined"]
    list_filter = ["is_active", "is_name_cleared", "is_staff"]
    allowed_lookups = ("is_active__exact", "is_name_cleared__exact", "is_staff__exact")
    search_fields = ["username_key", "email"]
    ordering = ["-id"]
    actions = ["suspend", "reinstate", "clear_names"]
    readonly_fields = (
        "username",
        "email",
        "is_active",
        "is_name_cleared",
        "date_joined",
        "last_login",
        "balance",
        "see_also",
    )
    fieldsets = [(None, {"fields": readonly_fields}), ("Privileges", {"fields": PRIVILEGES})]
    form = PrivilegesForm
    filter_horizontal = ["groups", "user_permissions"]

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[User], search_term: str
    ) -> tuple[QuerySet[User], bool]:
        key = name_key(search_term)
        return queryset.filter(Q(username_key__contains=key) | Q(email__icontains=key)), False

    @admin.display
    def see_also(self, user: User) -> str:
        links = [
            (reverse("admin:game_match_changelist"), "seats__user", user.pk, "Matches"),
            (reverse("admin:accounts_ledgerline_changelist"), "user", user.pk, "Ledger"),
            (reverse("admin:accounts_ledgerline_add"), "user", user.pk, "Correct the balance"),
            (reverse("admin:accounts_user_changelist"), "q", user.username, "Suspend or clear"),
        ]
        return format_html_join(" · ", '<a href="{}?{}={}">{}</a>', links)

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return _staff(request).is_superuser

    def has_moderate_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("accounts.change_user")

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        """One account at a time, and no staff account: the log of its deeds would go with it."""
        is_player = obj is not None and not (obj.is_staff or obj.is_superuser)
        return is_player and request.user.has_perm("accounts.delete_user")

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        obj.save(update_fields=["is_staff", "is_superuser"])

    def delete_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> Any:
        """Without Django's transaction, which would join the service's short ones into one."""
        return self._delete_view(request, object_id, extra_context)  # type: ignore[attr-defined]

    def delete_model(self, request: HttpRequest, obj: User) -> None:
        services.delete_account(user=obj)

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

    def _report(self, request: HttpRequest, user: User, deed: str) -> None:
        self.log_change(request, user, f"{deed} the account.")
        self.message_user(request, f"{deed} {user}.")


class CorrectionForm(forms.ModelForm):  # type: ignore[type-arg]
    amount = forms.IntegerField(
        min_value=-MAX_CORRECTION,
        max_value=MAX_CORRECTION,
        help_text="Added to the balance. A negative amount takes credit away.",
    )
    form_id = forms.UUIDField(initial=uuid4, required=False, widget=forms.HiddenInput)

    class Meta:
        model = LedgerLine
        fields = ["user", "amount", "reason"]
        help_texts = {"reason": "The player will see it. The line can’t be changed afterwards."}

    def clean_amount(self) -> int:
        amount: int = self.cleaned_data["amount"]
        if amount == 0:
            raise forms.ValidationError("A correction of 0 would change nothing.")
        return amount


def _balance_preview(data: Mapping[str, Any]) -> str:
    """What a correction will leave, from as much of its form as has been filled in."""
    form = CorrectionForm(data)
    form.full_clean()
    user, amount = form.cleaned_data.get("user"), form.cleaned_data.get("amount")
    if user is None:
        return _("Choose a user to see the balance that this will leave.")
    if amount is None:
        return _balance_now(user)
    before = user.balance
    preview = _("Saving %(amount)+d will take %(name)s’s balance from %(before)d to %(after)d.")
    return preview % {"amount": amount, "name": user, "before": before, "after": before + amount}


def _balance_now(user: User) -> str:
    return _("The balance of %(name)s is now %(balance)d.") % {
        "name": user,
        "balance": user.balance,
    }


@admin.register(LedgerLine)
class LedgerLineAdmin(ReadOnlyAdmin):
    """Adding a line makes a correction. Nothing else writes."""

    list_display = ["id", "user", "amount", "kind", "reason", "for_match", "author", "created_at"]
    list_select_related = ["user", "author"]
    list_filter = ["kind", "created_at"]
    allowed_lookups = ("kind__exact", "created_at__gte", "created_at__lt", "user", "match")
    sortable_by = ["id"]
    search_fields = ["user__username_key"]
    search_help_text = "A username, or part of one."
    form = CorrectionForm
    raw_id_fields = ["user"]
    add_form_template = "admin/accounts/ledgerline/add_form.html"

    def get_urls(self) -> list[URLPattern]:
        preview = self.admin_site.admin_view(self.preview_view)
        return [path("preview/", preview, name="accounts_ledgerline_preview"), *super().get_urls()]

    def preview_view(self, request: HttpRequest) -> HttpResponse:
        if not self.has_add_permission(request):
            raise PermissionDenied
        return HttpResponse(format_html("<output>{}</output>", _balance_preview(request.GET)))

    def add_view(
        self, request: HttpRequest, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        # The template calls it, so only if the form is shown.
        context = {"preview": lambda: _balance_preview(request.POST or request.GET)}
        try:
            return super().add_view(request, form_url, context | (extra_context or {}))
        except Stale:
            self.message_user(request, _("That correction was sent twice, and is saved once."))
            self.message_user(request, _balance_now(User.objects.get(pk=request.POST["user"])))
            return self.response_post_save_add(request, None)

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[LedgerLine], search_term: str
    ) -> tuple[QuerySet[LedgerLine], bool]:
        users = User.objects.filter(username_key__contains=name_key(search_term))
        return (queryset.filter(user__in=users) if search_term else queryset), False

    def get_fields(self, request: HttpRequest, obj: LedgerLine | None = None) -> Any:
        return self.list_display if obj else [*CorrectionForm.Meta.fields, "form_id"]

    @admin.display(description="Match")
    def for_match(self, line: LedgerLine) -> str | None:
        if line.match_id is None:
            return None
        url = reverse("admin:game_match_change", args=[line.match_id])
        return format_html('<a href="{}">{}</a>', url, line.match_id.hex[:8])

    def has_add_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("accounts.add_ledgerline")

    def save_model(self, request: HttpRequest, obj: LedgerLine, form: Any, change: bool) -> None:
        # The admin goes on to log `obj` and link to it, so it takes the new line's id.
        obj.pk = services.correct_balance(**form.cleaned_data, author=_staff(request)).pk
        self.message_user(request, _balance_now(form.cleaned_data["user"]))
