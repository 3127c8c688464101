"""The last site without a minimum award, confirmed addresses or a rule on early wins.

The figures here are those that it showed itself.
"""

import json
from pathlib import Path

import pytest
from django.contrib.admin.models import LogEntry
from django.core.management import call_command
from django.test import Client

from accounts.models import User
from game.models import Match, Room, RuleSet, Status
from tests.accounts.ratings import leave, rated
from tests.pages import play_with_forms, visit
from tests.releases.sites import browser_of_bea, migrated
from tests.users import download, sign_in, signed_in

RECORD = Path(__file__).with_name("record-72d0840.json")


@pytest.fixture(autouse=True)
def _site(site_in, tmp_path, client):
    with migrated("site-72d0840.sql", site_in, tmp_path):
        sign_in(client)
        yield


def named(username):
    return User.objects.get(username=username)


def test_ratings_and_credit_stand_and_go_on_from_there():
    ada, cal, di = map(named, ["ada", "cal", "di"])
    assert [user.rating.points for user in (ada, cal, di)] == [1381, 1205, 1111]
    assert [user.balance for user in (ada, cal, di)] == [43, 0, 0]
    assert "Completed one round 0" in visit(signed_in(di), "/accounts/ledger/").text

    leave(rated(di, ada))
    assert (ada.rating.points, di.rating.points < 1111) == (1381, True)


def test_an_account_reads_whole(client):
    daily, room = Match.objects.exclude(daily=None).get(), Room.objects.get(name="Sunday")
    shown = {
        "/accounts/ledger/": ["Correction: A prize +7", "Won against people +30"],
        "/matches/": ["Rated · di was timed out", "Rated · cal resigned", "Lost 1–10 against Mina"],
        "/puzzles/": ["Medium 1 of 205 solved", "Medium puzzle 127 Not solved yet"],
        daily: ["Your margin−9 Par−3.7 Accuracy90%"],
        f"/matches/{daily.id}/review/": ["Best14Good3Inaccuracy2"],
        room: ["ada 1 of 1 1 of 1", "Bea 0 of 1 0 of 1", "Grandma’s"],
        RuleSet.objects.get(): ["Grandma’s", "Royal"],
    }
    for where, parts in shown.items():
        text = visit(client, where).text
        assert [part for part in parts if part not in text] == []
    data = download(client)
    assert (len(data["matches"]), len(data["ledger"])) == (6, 4)


def test_a_record_is_the_same_and_still_verifies(client):
    match = Match.objects.get(ending="timed_out")
    assert "Ended while di was away" in visit(client, match).text
    assert client.get(f"/matches/{match.id}/record.json").json() == json.loads(RECORD.read_text())
    call_command("verify", RECORD)


@pytest.mark.parametrize("address", ["ada@example.com", "home@example.com"])
def test_an_unconfirmed_or_shared_address_still_signs_in(address):
    assert sign_in(Client(), address).status_code == 302


def test_staff_read_each_lines_reason():
    ledger = visit(signed_in(named("boss")), "/admin/accounts/ledgerline/").text
    assert ("A prize" in ledger, "Won one round against people" in ledger) == (True, True)


def test_the_staffs_log_forgets_a_deleted_accounts_name():
    assert [entry.object_repr for entry in LogEntry.objects.all()] == ["Deleted account 4"] * 2


def test_unfinished_matches_play_on(client):
    shared, rated_one = (Match.objects.get(status=Status.LIVE, is_rated=one) for one in (0, 1))
    for browser, match in [(client, shared), (signed_in(named("cal")), rated_one)]:
        assert play_with_forms(browser, visit(browser, match), match).phase == "match-over"

    bea, waiting = browser_of_bea(), Match.objects.get(status=Status.WAITING)
    assert visit(bea, waiting).press(bea, "Join").values("data-ply") == ["0"]
