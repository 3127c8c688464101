"""Two people at one table, each reading their own language."""

import pytest
from django.test import Client
from django.urls import reverse

from game.models import Match
from tests.conftest import DEAL
from tests.matches import guest_of, play, play_to, share, stack_deck, start, won_by
from tests.pages import HTMX, Page, post, visit

pytestmark = pytest.mark.django_db


@pytest.fixture
def match(client, spanish):
    match = share(guest_of(spanish, "Inés"), guest_of(client, "Bob"), hints=True, target=1)
    stack_deck(match, DEAL)
    return match


def polled(client, match, name="poll"):
    return Page(client.get(reverse(name, args=[match.id]), {"version": -1}, headers=HTMX))


def test_each_hears_of_a_move_in_their_own_language(client, spanish, match):
    moved = post(spanish, match, "move", ply=0, card="8S", table=["5H", "3C"], action="capture")
    assert "Tú capturaste 5♥+3♣ con 8♠" in Page(moved).text
    # Twice, since the second drawing comes from what the first remembered.
    for _ in range(2):
        english, hers = polled(client, match), polled(spanish, match)
        assert "Inés took 5♥+3♣ with 8♠" in english.text
        assert "Esperando a Bob" in hers.text
        assert (english.values("data-title"), hers.values("data-title")) == (
            ["Your turn"],
            ["Esperando"],
        )
        assert "jack of clubs" in english.values("aria-label")
        assert "jota de tréboles" in hers.values("aria-label")

    play(match, "trail QS")
    (announced,) = polled(spanish, match).values("data-announce")
    assert announced.startswith("Bob tiró reina de picas. Te toca. Captura cartas.")
    assert "You trailed Q♠" in polled(client, match).text


def test_an_onlooker_reads_their_own_language(match):
    Match.objects.update(allows_onlookers=True)
    play(match, "trail KD")
    for language, line in (("es", "Inés tiró K♦"), ("en", "Inés trailed K♦")):
        onlooker = Client(headers={"Accept-Language": language})
        assert line in polled(onlooker, match, "watch-poll").text


def test_a_phrase_is_said_in_one_language_and_read_in_another(client, spanish, match):
    visit(spanish, f"{match.get_absolute_url()}say/").press(spanish, "Bien jugado")
    assert "Inés: “Well played”" in polled(client, match).text
    assert "«Bien jugado»" in polled(spanish, match).text


def test_the_result_is_in_each_language(client, spanish, match):
    play_to(match, choose=won_by(0))
    assert "Ganaste" in polled(spanish, match).text
    assert "Inés wins" in polled(client, match).text


def test_refusals_previews_and_hints_are_in_spanish(spanish, match):
    page, wrong = visit(spanish, match), {"card": "KD", "table": "JC"}
    refused = post(spanish, match, "move", ply=0, action="capture", **wrong)
    assert refused.status_code == 422
    for answer in (refused, page.preview(spanish, **wrong)):
        assert "Un rey solo captura otra carta igual." in Page(answer).text
    assert "Captura 8♦" in Page(page.preview(spanish, card="8S", table="8D")).text
    (announced,) = page.press(spanish, "Pista").values("data-announce")
    assert announced.startswith("Pista: ")


def test_a_browsers_translator_is_kept_from_cards_and_names(spanish, match):
    play(match, "trail KD", "trail QS")
    page = visit(spanish, match)
    chips = [one for one in page.elements if "chip" in one.get("class", "").split()]
    assert {chip.get("translate") for chip in chips} == {"no"}
    assert page.markup.count(">Bob<") == page.markup.count('translate="no">Bob<') > 0


def test_a_match_stores_the_same_whatever_its_language(client, spanish):
    stored = []
    for reader, button in ((client, "Trail"), (spanish, "Tirar")):
        match = start(guest_of(reader), deal=DEAL)
        visit(reader, match).press(reader, button, card="KD")
        stored.append([*match.moves.values_list("notation"), *match.seats.values_list("name")])
    assert stored[0] == stored[1] == [("trail KD",), ("Guest",), ("Mina",)]
