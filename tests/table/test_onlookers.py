import re

import pytest
from django.test import Client

from game.engine.views import OnlookerView
from tests.matches import guest_of, guest_with, play_to, share, state_of
from tests.pages import HTMX, post, visit
from tests.table.test_privacy import FRESH, fixed_seal, swap_hidden  # noqa: F401

pytestmark = pytest.mark.django_db


def test_a_private_table_is_watched_only_while_its_host_allows(client):
    friend, onlooker = Client(), Client()
    match = share(guest_of(client), guest_of(friend))
    watch = f"{match.get_absolute_url()}watch/"
    assert onlooker.get(watch).status_code == 404
    assert post(friend, match, "onlookers", allowed="on").status_code == 409
    post(client, match, "onlookers", allowed="on")
    assert visit(onlooker, match).path == watch
    assert "Onlookers may watch" in visit(friend, match).text
    assert post(onlooker, match, "move", ply=0).status_code == 404
    post(client, match, "onlookers")
    assert onlooker.get(f"{watch}poll/?version={match.version + 1}").status_code == 404


@pytest.mark.usefixtures("fixed_seal")
@pytest.mark.parametrize("rules", [{}, {"draw": True}, {"players": 4, "partners": True}])
def test_swapping_hidden_cards_changes_nothing_that_an_onlooker_is_sent(client, rules):
    others = [guest_with(token) for token in "bcd"[: rules.get("players", 2) - 1]]
    match, onlooker = share(guest_of(client), *others, **rules), Client()
    post(client, match, "onlookers", allowed="on")

    def sent():
        watch = f"{match.get_absolute_url()}watch/"
        answers = [onlooker.get(watch), onlooker.get(f"{watch}poll/", headers=HTMX)]
        assert [answer.status_code for answer in answers] == [200, 200]
        return [re.sub(FRESH, "", answer.content.decode()) for answer in answers]

    for ply in (0, 5, 45):
        state = play_to(match, ply).replay.state
        before = sent()
        swap_hidden(match, None, sum(state.hands) + sum(state.stock))
        assert state_of(match).replay.state.hands != state.hands
        assert sent() == before


def test_an_onlookers_view_has_no_place_for_a_hand():
    assert not {"hand", "hands", "stock", "seat"} & set(OnlookerView._fields)


def test_an_onlooker_sees_each_phase(client):
    match, onlooker = share(guest_of(client, "Ada"), guest_with("b"), target=40), Client()
    post(client, match, "onlookers", allowed="on")
    for ply, phase in [(1, "waiting"), (48, "round-over"), (None, "match-over")]:
        play_to(match, ply)
        assert visit(onlooker, match).phase == phase


def test_a_finished_match_shows_no_progress_towards_its_target(client):
    match = share(guest_of(client), guest_of(Client()), target=1)
    post(client, match, "onlookers", allowed="on")
    play_to(match)
    text = visit(Client(), match).text
    assert "Most spades" in text
    assert not re.search(r"\d of 1\b", text)
