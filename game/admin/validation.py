"""Django's admin passes some input on to a database that can't take it. This refuses it first."""

from contextlib import suppress
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.contrib.admin.options import IncorrectLookupParameters
from django.contrib.admin.views.main import SEARCH_VAR, ChangeList
from django.core.exceptions import ValidationError
from django.db.models import BigIntegerField, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.dateparse import parse_datetime

# SQLite's patterns end at 50,000 bytes, and tidying a name can turn one character into 33 bytes.
MAX_TEXT_LENGTH = 1000


class _Unreadable(Exception):
    """A list can't be shown as it was asked for, for a reason that staff should read."""


class ValidatingAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    """Answers a mistyped filter, search, selection or choice with a message."""

    allowed_lookups: tuple[str, ...] = ()

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """By default any column may be filtered on, and `?secret__startswith=` spells it out."""
        return lookup in self.allowed_lookups

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        try:
            return super().changelist_view(request, extra_context)
        except _Unreadable as reason:
            self.message_user(request, str(reason), messages.ERROR)
            return redirect(request.path)

    def get_changelist_instance(self, request: HttpRequest) -> ChangeList:
        if len(request.GET.get(SEARCH_VAR, "")) > MAX_TEXT_LENGTH:
            raise _Unreadable(f"A search can have at most {MAX_TEXT_LENGTH} characters.")
        values = (value for name in self.allowed_lookups for value in request.GET.getlist(name))
        if all(map(_fits_database, values)):
            # Django would drop the filter without a word, or blame the database.
            with suppress(IncorrectLookupParameters):
                return super().get_changelist_instance(request)
        raise _Unreadable("That filter or page couldn’t be read, so this is the whole list.")

    def response_action(self, request: HttpRequest, queryset: QuerySet[Any]) -> HttpResponse | None:
        if all(map(self._is_id, request.POST.getlist(ACTION_CHECKBOX_NAME))):
            return super().response_action(request, queryset)
        refusal = "That selection couldn’t be read, so nothing was changed."
        self.message_user(request, refusal, messages.ERROR)
        return None

    def formfield_for_manytomany(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        return super().formfield_for_manytomany(db_field, request, form_class=_RowsField, **kwargs)

    def _is_id(self, text: str) -> bool:
        try:
            self.opts.pk.to_python(text)
        except ValidationError:
            return False
        return _fits_database(text)


class _RowsField(forms.ModelMultipleChoiceField):  # type: ignore[type-arg]
    def clean(self, value: Any) -> Any:
        for text in value or ():
            if not _fits_database(text):
                code = "invalid_pk_value"
                raise ValidationError(self.error_messages[code], code, {"pk": text})
        return super().clean(value)


def _fits_database(text: str) -> bool:
    """Whether both databases can be asked for this. Django checks its type, but not its range."""
    if "\0" in text or len(text) > MAX_TEXT_LENGTH:
        return False
    with suppress(ValueError):
        return abs(int(text)) <= BigIntegerField.MAX_BIGINT
    with suppress(ValueError):
        if moment := parse_datetime(text):
            # Staff pages are in UTC, and another offset could carry a date out of range.
            return not moment.utcoffset()
    return True
