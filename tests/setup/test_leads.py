"""What the home page and an invitation put first, and what they leave out."""

import re
from datetime import timedelta

import pytest
from django.utils import timezone

from game.services.learning.daily import try_daily_deal
from tests.matches import guest_of, guest_with, play_to, share, start
from tests.pages import visit

pytestmark = pytest.mark.django_db


def lead_for(client):
    page = visit(client, "/")
    lead = re.search(r"Welcome back (Play|Resume \w+|Your turn|Daily deal)", page.text)[1]
    assert ("button--primary" in page.button("Play")["class"]) == (lead == "Play")
    return lead


def test_the_lead_is_whoever_waits_or_else_where_the_player_left_off(client):
    player = guest_of(client)
    start(player)
    assert lead_for(client) == "Resume against"
    play_to(start(player, target=1))
    assert lead_for(client) == "Play"
    assert "Resume against" in visit(client, "/").text
    try_daily_deal(player=player, day=timezone.localdate())
    assert lead_for(client) == "Resume the"
    share(player, guest_with("b"))
    assert lead_for(client) == "Your turn"


def test_a_streak_leads_to_the_daily_deal_until_it_is_played(client, monkeypatch):
    player, today = guest_of(client), timezone.localdate()
    play_to(try_daily_deal(player=player, day=today))
    assert lead_for(client) == "Play"
    monkeypatch.setattr(timezone, "localdate", lambda *args: today + timedelta(days=1))
    assert lead_for(client) == "Daily deal"


def test_the_cut_is_on_new_match_and_on_an_invitation_only_when_asked_for(client):
    match = share(guest_with("b"))
    invitation = f"{match.get_absolute_url()}join/"
    pages = [visit(client, url) for url in ("/", invitation, "/new/", f"{invitation}?cut")]
    assert ["cut" in page.values("name") for page in pages] == [False, False, True, True]
    assert "Cut the deck" not in pages[1].text
    pages[3].press(client, "Join", cut="mine")
    assert match.seats.get(number=1).cut == "mine"
