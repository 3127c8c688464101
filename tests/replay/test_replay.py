import re

import pytest
from django.test import Client
from django.urls import reverse

from game import engine
from game.engine import PRESETS, Replay, words
from game.engine.cards import ACES, each
from game.engine.shuffle import seal_of, shuffled_deck
from game.pages.replay.presenters.luck import luck_of
from game.services.matches.playing import start_next_round
from game.services.matches.resigning import close_match
from tests.matches import guest_of, play_to, start, state_of
from tests.pages import visit
from tests.review.reviews import abandon

pytestmark = pytest.mark.django_db

LOOKS_BACK = ["replay", "scores", "record"]


@pytest.fixture
def finished(client):
    match = start(guest_of(client))
    play_to(match)
    return match


def url(name, match, *args):
    return reverse(name, args=[match.id, *args])


def test_each_move_has_its_own_address(client, finished):
    state = state_of(finished)
    first_round = finished.moves.values_list("notation", flat=True)[:5]
    position = Replay(state.opening_of(state.rounds[0])).play_all(first_round).state
    page = visit(client, url("replay", finished, 5))
    assert set(page.values("data-card")) == set(
        engine.write_cards(position.hands[0] | position.loose)
    )

    hers = " ".join(map(words.label, each(position.hands[1])))
    assert hers not in page.text
    assert hers in visit(client, url("replay", finished, 5) + "?hands=open").text
    assert page.press(client, "Go", ply=48).path == url("replay", finished, 48)
    assert "Round 1 is over" in visit(client, url("replay", finished, 48)).text
    assert "win" in visit(client, url("replay", finished, state.ply)).text
    assert client.get(url("replay", finished, state.ply + 1)).status_code == 404


def link(page, name):
    return next(element["href"] for element in page.elements if element.get("id") == name)


def test_a_rounds_last_move_and_the_next_deal_are_steps_of_their_own(client, finished):
    addresses = [url("replay", finished, 47)]
    for _ in range(3):
        addresses.append(link(visit(client, addresses[-1]), "forward"))
    last_move, deal, after = (visit(client, address) for address in addresses[1:])

    played = engine.parse_move(finished.moves.get(ply=47).notation).card
    assert last_move.path == url("replay", finished, 48)
    assert last_move.values("data-played") == [engine.write_card(played)]
    assert (deal.values("data-round"), len(deal.values("data-card"))) == (["2"], 8)
    assert after.path == url("replay", finished, 49)
    assert [link(page, "back") for page in (last_move, deal, after)] == addresses[:3]
    assert client.get(url("replay-deal", finished, 47)).status_code == 404


def test_a_match_left_just_after_a_deal_ends_on_that_deal(client, match):
    state = play_to(match, 48)
    start_next_round(state=state, seat=state.seats[0], ply=48)
    close_match(state=state_of(match))
    page = visit(client, url("replay", match, 48))
    assert "Round 1 is over" in page.text
    assert "This match was closed" in visit(client, link(page, "last")).text


def test_a_stranger_is_not_told_that_they_cut(client, finished):
    client.post(url("share", finished), {"public": "on"})
    assert "before you cut" in visit(client, url("fair-deal", finished)).text
    assert not re.search(r"(?i)\byour? cut", visit(Client(), url("fair-deal", finished)).text)


@pytest.mark.parametrize("name", LOOKS_BACK)
def test_nothing_looks_back_at_a_live_match(client, match, name):
    assert client.get(url(name, match)).status_code == 404
    assert client.post(url("share", match), {"public": "on"}).status_code == 409


def test_a_match_is_private_until_shared_and_can_be_made_so_again(client, finished):
    def statuses():
        return {Client().get(url(name, finished)).status_code for name in LOOKS_BACK}

    assert statuses() == {404}
    page = visit(client, url("share", finished)).press(client, "Share by link")
    assert statuses() == {200}
    assert visit(Client(), finished).path == url("replay", finished)
    assert Client().post(url("share", finished)).status_code == 404
    page.press(client, "Make it private")
    assert statuses() == {404}


def test_the_record(client, finished):
    record = client.get(f"{finished.get_absolute_url()}record.json").json()
    assert list(record) == ["format", "rules", "seal", "secret", "cut", "seats", "rounds", "winner"]
    assert record["seats"] == [
        {"name": "Guest", "cut": record["cut"]},
        {"name": "Mina", "level": "casual"},
    ]
    assert record["seal"] == seal_of(record["secret"])
    for number, round_ in enumerate(record["rounds"], start=1):
        deck = shuffled_deck(record["secret"], record["cut"], number)
        assert round_["deck"] == list(map(engine.write_card, deck))
        opening = engine.open_round(finished.rules, deck, round_["dealer"])
        state = Replay(opening).play_all(round_["moves"]).state
        assert list(engine.score_round(state).points) == round_["points"]


def test_the_seal_shows_from_the_first_deal_and_the_secret_only_at_the_end(client, match):
    table, page = visit(client, match), visit(client, url("fair-deal", match))
    assert table.values("data-seal") == [match.seal]
    assert match.seal in page.text
    assert match.seal[:6] not in table.text
    assert match.secret not in page.markup
    assert "The server made this cut" in page.text
    assert "prizes dealt" not in page.text
    client.post(url("restart", match))
    assert match.secret in visit(client, url("fair-deal", match)).text


@pytest.mark.parametrize("preset", ["classic", "draw", "three-handed"])
def test_luck_counts_the_cards_that_a_seat_was_dealt(client, preset):
    rules = PRESETS[preset]
    state = play_to(start(guest_of(client), **rules.as_dict() | {"target": 8}))
    turns = [turn for round_ in state.rounds for turn in state.replay_of(round_).turns]
    for seat in state.seats:
        rounds, (aces, *_) = luck_of([seat])
        assert aces.dealt == sum(bool(t.move.card & ACES) for t in turns if t.seat == seat.number)
        assert aces.expected == pytest.approx(rounds * 4 * 48 / rules.players / 52)


def test_a_stranger_is_led_from_the_fair_deal_back_to_the_replay(match):
    play_to(match, 2)
    abandon(match).is_public = True
    match.save()
    page = visit(Client(), f"{match.get_absolute_url()}fair-deal/")
    assert f"{match.get_absolute_url()}replay/" in page.values("href")
