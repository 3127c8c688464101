"""The floor: the least that any Django view could do to play a move."""

from uuid import UUID

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import include, path

from game.engine import DECK
from game.models import Match, Move
from game.pages.table.presenters.cards import FACES

CARDS = [FACES[card] for card in DECK[:25]]


def floor(request: HttpRequest, match_id: UUID) -> HttpResponse:
    with transaction.atomic():
        match = Match.objects.get(id=match_id)
        Move.objects.create(match=match, ply=match.version, seat=0, notation="trail 5H")
        Match.objects.filter(id=match_id).update(version=match.version + 1)
    return render(request, "floor.html", {"cards": CARDS})


urlpatterns = [path("floor/<uuid:match_id>/", floor), path("", include("cassino_site.urls"))]
