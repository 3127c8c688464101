from collections.abc import Mapping
from typing import Any, cast

from django import forms
from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, path
from django.utils.html import format_html

from accounts.admin.histories import HistoryAdmin
from accounts.credit import services
from accounts.models import LedgerLine, User

MAX_CORRECTION = 1_000_000


class CorrectionForm(forms.ModelForm):  # type: ignore[type-arg]
    amount = forms.IntegerField(
        min_value=-MAX_CORRECTION,
        max_value=MAX_CORRECTION,
        help_text="Added to the balance. A negative amount takes credit away.",
        # After Back, a browser would fill the saved correction into a new form.
        widget=forms.NumberInput(attrs={"autocomplete": "off"}),
    )

    class Meta:
        model = LedgerLine
        fields = ["user", "amount", "reason"]
        help_texts = {
            "reason": "The player will see it, untranslated. The line can’t be changed afterwards."
        }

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
        return "Choose a user to see the balance that this will leave."
    if amount is None:
        return _balance_now(user)
    before = user.balance
    return f"Saving {amount:+} will take {user}’s balance from {before} to {before + amount}."


def _balance_now(user: User) -> str:
    return f"The balance of {user} is now {user.balance}."


@admin.register(LedgerLine)
class LedgerLineAdmin(HistoryAdmin):
    """Adding a line makes a correction. Nothing else writes."""

    list_display = ["id", "user", "amount", "kind", "why", "for_match", "author", "created_at"]
    list_select_related = ["user", "author"]
    list_filter = ["kind", "created_at"]
    allowed_lookups = ("kind__exact", "created_at__gte", "created_at__lt", "user", "match")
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
        return super().add_view(request, form_url, context | (extra_context or {}))

    def get_fields(self, request: HttpRequest, obj: LedgerLine | None = None) -> Any:
        return self.list_display if obj else CorrectionForm.Meta.fields

    @admin.display(description="Reason")
    def why(self, line: LedgerLine) -> str:
        return line.explanation

    def has_add_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("accounts.add_ledgerline")

    def save_model(self, request: HttpRequest, obj: LedgerLine, form: Any, change: bool) -> None:
        # The admin goes on to log `obj` and link to it, so it takes the new line's id.
        obj.pk = services.correct_balance(**form.cleaned_data, author=cast(User, request.user)).pk
        self.message_user(request, _balance_now(form.cleaned_data["user"]))
