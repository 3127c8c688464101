"""Pages that only explain."""

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers

from game.visitors import Request


@require_safe
@vary_on_headers("HX-Request")
def how_to_play(request: Request) -> HttpResponse:
    return render(request, "guide/_rules.html" if request.htmx else "guide/how_to_play.html")
