from datetime import timedelta

import pytest
from django.utils import timezone

from game.web.rate_limits import PHRASES
from tests.clock import at
from tests.matches import guest_of, guest_with, let_pass, play_to, share, state_of
from tests.pages import Page, post, visit

pytestmark = pytest.mark.django_db

SAID = "Ada: “Nice sweep”"


@pytest.fixture
def match(client, friend):
    return share(guest_of(client, "Ada"), guest_of(friend))


def test_a_phrase_shows_for_a_moment_unless_muted(client, friend, match):
    visit(client, f"{match.get_absolute_url()}say/").press(client, "Nice sweep")
    assert SAID in Page(friend.get(f"{match.get_absolute_url()}poll/?version={match.version}")).text
    with at((timezone.now() + timedelta(seconds=8)).isoformat()):
        assert SAID not in visit(friend, match).text
    visit(friend, f"{match.get_absolute_url()}say/").press(friend, "Save", phrases="off")
    assert SAID not in visit(friend, match).text


def test_there_is_no_free_text_and_no_flood(client, match):
    assert post(client, match, "say", phrase="I hold the ten").status_code == 409
    statuses = [post(client, match, "say", phrase="hello").status_code for _ in range(9)]
    assert (statuses.count(204), statuses[-1]) == (PHRASES.per_person - 1, 429)


def test_talking_buys_no_time(client, match):
    let_pass(match, minutes=6)
    post(client, match, "say", phrase="one_moment")
    assert state_of(match).match.is_idle


def test_partners_speak_only_between_rounds(client):
    match = share(guest_of(client), *map(guest_with, "bcd"), players=4, partners=True)
    assert "between rounds" in Page(post(client, match, "say", phrase="hello")).text
    play_to(match, 48)
    assert post(client, match, "say", phrase="hello").status_code == 204
