"""The ways to play other people."""

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from game.web.visitors import Request


@require_safe
def friends(request: Request) -> HttpResponse:
    return render(request, "site/friends.html")
