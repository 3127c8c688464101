import pytest
from django.urls import reverse

from game.models import Match
from game.services.matches.resigning import resign
from tests.matches import guest_of, guest_with, play_to, share, start, state_of, won_by
from tests.pages import Page, visit

pytestmark = pytest.mark.django_db


def test_the_form_is_in_spanish_and_the_match_stores_none(spanish):
    page = visit(spanish, "/new/?level=strong")
    assert "Clásico a 21 Clásico Juegas contra Mina (nivel fuerte)." in page.text
    page.press(spanish, "Empezar", game="royal", seat_1="beginner")
    match = Match.objects.get()
    seats = [(seat.name, seat.level) for seat in state_of(match).seats]
    assert (match.game, seats) == ("royal", [("Guest", ""), ("Mina", "beginner")])


def test_the_engines_objection_to_the_rules_is_translated(client, spanish):
    data = {"game": "three-handed", "partners": "on"}
    assert "Partners need exactly four players." in Page(client.post("/new/", data)).text
    response = spanish.post("/new/", data)
    assert response.status_code == 422
    assert "cuatro jugadores" in response.context["form"].errors["partners"][0]


def test_a_list_of_matches_words_results_levels_and_rivals(spanish):
    play_to(start(guest_of(spanish), levels=("beginner",), target=1), choose=won_by(0))
    others = [guest_with(name)._replace(name=name) for name in ("<i>Ada</i>", "Inés")]
    state = state_of(share(guest_of(spanish), *others, players=3))
    resign(state=state, seat=state.seats[2], by=state.seats[2])
    page = visit(spanish, "/matches/")
    assert "Victoria" in page.text
    assert "contra Mina (principiante)" in page.text
    assert "contra <i>Ada</i> e Inés" in page.text
    assert '<bdi translate="no">Inés</bdi> se rindió' in page.markup


def test_a_service_refuses_in_the_readers_language(client, spanish):
    match = share(guest_of(client), guest_of(spanish))
    url = reverse("rematch", args=[match.id])
    assert "Esta partida no ha terminado." in Page(spanish.post(url)).text
    assert "This match is not over yet." in Page(client.post(url)).text
