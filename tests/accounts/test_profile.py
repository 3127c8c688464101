import re

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from accounts.models import LedgerLine, User
from accounts.profile.presenters.statistics import statistics_of
from game.models import Match
from tests.matches import play_to, start, won_by
from tests.pages import Page, post, visit
from tests.users import PASSWORD, download, make_user, player_of, signed_in


def finish(user, winner, **options):
    match = start(player_of(user), target=1, **options)
    play_to(match, choose=won_by(winner))
    return match


def test_the_record(user):
    finish(user, 0)
    hinted = start(player_of(user), target=1, royal=True, levels=("expert",))
    post(signed_in(user), hinted, "hint", ply=0)
    play_to(hinted, choose=won_by(0))
    finish(user, 1)
    finish(user, 0)

    record = statistics_of(user)
    assert record.by_level == [("Casual", 2, 2, 1), ("Expert", 1, 0, 0)]
    assert record.by_game == [("Classic", 2, 2, 1), ("Royal", 1, 0, 0)]
    assert (record.streak, record.best_streak) == (1, 2)
    assert (record.taken["big_cassinos"], record.taken["little_cassinos"]) == (3, 3)
    assert [bar.result for bar in record.bars] == ["won", "won", "lost", "won"]


def test_queries_do_not_grow_with_the_history(user, monkeypatch):
    client = signed_in(user)

    def queries():
        with CaptureQueriesContext(connection) as captured:
            page = visit(client, "/accounts/profile/")
        return len(captured), page

    finish(user, 0)
    start(player_of(user))
    few, _ = queries()
    for _ in range(12):
        client.post(reverse("restart", args=[start(player_of(user)).id]))
    many, page = queries()
    assert many == few
    assert len([href for href in page.values("href") if re.match("/matches/[^/]+/$", href)]) == 6

    monkeypatch.setattr("game.pages.setup.views.matches.PAGE_SIZE", 10)
    assert "?page=2#history" in visit(client, "/matches/").values("href")
    assert "Page 2 of 2" in visit(client, "/matches/?page=99").text


@pytest.mark.parametrize("name", ["profile", "download-data", "delete-account"])
def test_a_guest_is_sent_to_sign_in(db, client, name):
    assert client.get(reverse(name)).url.startswith("/accounts/login/")


@pytest.mark.parametrize("fields", [{}, {"is_staff": True, "is_superuser": True}])
def test_no_other_user_reaches_a_match_or_its_history(user, fields):
    match, other = finish(user, 0), signed_in(make_user("bea", **fields))
    assert other.get(match.get_absolute_url()).status_code == 404
    assert str(match.id) not in visit(other, "/accounts/profile/").markup
    assert download(other)["matches"] == []


def test_the_download_holds_no_live_secret_or_deck(user):
    finished, live = finish(user, 0), start(player_of(user))
    data = download(signed_in(user))
    over, going = (match["record"] for match in data["matches"])
    assert (over["secret"], len(over["rounds"][0]["moves"])) == (finished.secret, 48)
    assert live.secret not in str(data)
    assert "deck" not in going["rounds"][0]
    assert data["account"]["balance"] == sum(line["amount"] for line in data["ledger"])


def test_deleting_takes_the_password_and_leaves_ownerless_lines(user):
    finish(user, 0)
    client = signed_in(user)
    refused = client.post(reverse("delete-account"), {"password": "wrong"})
    assert "not your password" in Page(refused).text
    client.post(reverse("delete-account"), {"password": PASSWORD})
    assert (User.objects.count(), Match.objects.count()) == (0, 0)
    assert LedgerLine.objects.get().user is None


def test_the_privacy_page_gives_the_operators_contact(db, settings):
    settings.CONTACT = "privacy@example.org"
    assert "mailto:privacy@example.org" in visit(Client(), "/privacy/").values("href")
