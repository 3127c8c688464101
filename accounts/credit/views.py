"""What credit is, and a user's ledger."""

from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.credit import awards
from accounts.requests import UserRequest


@require_safe
@never_cache
def about_credit(request: HttpRequest) -> HttpResponse:
    balance = request.user.balance if request.user.is_authenticated else None
    return render(request, "accounts/credit.html", {"credit": awards, "balance": balance})


LEDGER_PAGE_SIZE = 25


@require_safe
@login_required
@never_cache
def ledger(request: UserRequest) -> HttpResponse:
    user = request.user
    page = Paginator(user.ledger.all(), LEDGER_PAGE_SIZE).get_page(request.GET.get("page"))
    return render(request, "accounts/ledger.html", {"balance": user.balance, "ledger": page})
