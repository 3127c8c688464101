"""Reading what forms send. Whether it is allowed is for the engine and the services to say."""

from django import forms
from django.http import HttpRequest, QueryDict


def posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


def first_error(form: forms.BaseForm) -> str:
    return str(next(iter(form.errors.values()))[0])
