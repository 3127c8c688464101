"""Pages that explain credit and privacy."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts import credit


@require_safe
def about_credit(request: HttpRequest) -> HttpResponse:
    return render(request, "accounts/credit.html", {"credit": credit})


@require_safe
def privacy(request: HttpRequest) -> HttpResponse:
    return render(request, "accounts/privacy.html", {"contact": settings.CONTACT})
