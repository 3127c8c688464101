"""A match is its players' own, and no hidden card reaches them."""

import re
from random import Random
from uuid import uuid4

import pytest
from django.test import Client
from django.urls import reverse

from game import engine
from game.engine import PRESETS
from game.engine.cards import each
from game.models import Match
from game.pages.urls import match_patterns
from tests.matches import guest_of, play_to, start
from tests.pages import HTMX, post, visit


@pytest.mark.parametrize("route", [str(one.pattern) for one in match_patterns])
def test_a_stranger_finds_nothing(match, route):
    data = {"ply": 0, "card": "KD", "action": "trail"}
    for match_id in (match.id, uuid4()):
        url = f"/matches/{match_id}/{re.sub('<.*>', '1', route)}"
        statuses = {Client().get(url).status_code, Client().post(url, data).status_code}
        assert statuses - {405} == {404}
    assert Match.objects.get().version == 0


def test_a_table_is_never_cached(client, match):
    response = client.get(match.get_absolute_url())
    assert "no-store" in response["Cache-Control"]
    assert "HX-Request" in response["Vary"]


def everything_sent(client, match, ply, hidden_card):
    """Each kind of response at this ply, less the parts that differ on every request."""
    probe = {"ply": ply, "card": hidden_card, "action": "trail"}
    responses = [
        client.get(match.get_absolute_url()),
        client.get(reverse("poll", args=[match.id]), headers=HTMX),
        client.get(visit(client, match).preview_url, probe),
        post(client, match, "move", **probe),
        post(client, match, "hint", ply=ply),
    ]
    fresh = r'name="(csrfmiddlewaretoken|ticket)"[^>]*>|already sealed: \S+|data-version\S+'
    return [re.sub(fresh, "", response.content.decode()) for response in responses]


@pytest.mark.parametrize("preset", PRESETS)
def test_swapping_the_hidden_cards_changes_no_response(db, client, preset):
    client.cookies["preferences"] = "counter=on"
    match = start(guest_of(client), **PRESETS[preset].as_dict())
    unseen = list(each(play_to(match, 12).replay.view(0).unseen))
    before = everything_sent(client, match, 12, engine.write_card(unseen[0]))

    swap = dict(zip(unseen, Random(1).sample(unseen, len(unseen)), strict=True))
    round_ = match.rounds.get()
    round_.deck = " ".join(engine.write_card(swap.get(card, card)) for card in round_.cards)
    round_.save()
    assert everything_sent(client, match, 12, engine.write_card(unseen[0])) == before
    assert match.secret not in "".join(before)
