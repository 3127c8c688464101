"""What an account gets from daily deals and puzzles."""

import json
from datetime import timedelta
from unittest import mock

import pytest
from django.core.management import call_command
from django.utils import timezone

from accounts.models import LedgerLine
from accounts.profile.presenters.statistics import statistics_of
from accounts.profile.services import delete_account
from game.models import Match, PuzzleAttempt, Review
from game.models.daily import end_of
from game.services.learning.daily import practise_daily_deal, try_daily_deal
from tests.admin.test_verify_site import ledger, mismatches
from tests.matches import guest_of, play_to, won_by
from tests.pages import visit
from tests.users import player_of, sign_in, sign_up, signed_in

pytestmark = pytest.mark.django_db


def played(start, player, winner=0):
    days_ago = 2 if start is practise_daily_deal else 0
    match = start(player=player, day=timezone.localdate() - timedelta(days_ago))
    play_to(match, choose=won_by(winner))
    return match


def download(user):
    return signed_in(user).get("/accounts/data.json").getvalue().decode()


def test_a_try_earns_five_and_neither_it_nor_practice_is_a_win_or_a_loss(user):
    counted = played(try_daily_deal, player_of(user), winner=1)
    practice = played(practise_daily_deal, player_of(user))
    assert [(line.match, line.amount) for line in user.ledger.all()] == [(counted, 5)]
    client = signed_in(user)
    assert "+5 credit" in visit(client, counted).text
    assert "+5 credit" not in visit(client, practice).text
    call_command("verify", verbosity=0)

    record = statistics_of(user)
    assert (record.overall[1:], record.bars, record.taken["big_cassinos"]) == ((0, 0, 0), [], 0)
    entry = {"ply": 0, "seat": 0, "best": "trail 2H", "lead": 0}
    for match, cost in ((counted, 0.3), (practice, 0)):
        entries = [entry | {"cost": cost}]
        Review.objects.create(seat=match.seats.first(), next_ply=48, entries=entries)
    profile = visit(client, "/accounts/profile/")
    assert profile.values("data-accuracy") == ["50"]
    assert "Daily deal 1 day in a row" in profile.text
    assert "Daily deals1" in profile.text

    ledger().update(amount=6)
    assert "earned 5" in mismatches()
    ledger().update(amount=5)
    LedgerLine.objects.create(user=user, kind="award", amount=5, reason="?", match=practice)
    assert "did not earn" in mismatches()


def test_a_guest_keeps_what_was_offered(client):
    counted = played(try_daily_deal, guest_of(client))
    practice = played(practise_daily_deal, guest_of(client))
    assert "to keep 5 credit" in visit(client, counted).text
    assert "to keep" not in visit(client, practice).text
    sign_up(client)
    assert visit(client, "/accounts/profile/").values("data-balance") == ["5"]


def test_a_guests_try_earns_nothing_in_an_account_that_has_one(client, user):
    played(try_daily_deal, player_of(user))
    played(try_daily_deal, guest_of(client))
    sign_in(client)
    assert (user.seats.count(), user.balance) == (2, 5)
    call_command("verify", verbosity=0)


def test_the_download_holds_a_days_cards_back_and_deleting_takes_the_try(user):
    match = played(try_daily_deal, player_of(user))
    text = download(user)
    (given,) = json.loads(text)["matches"]
    assert (given["daily_try"], given["margin"]) == (str(match.daily_id), user.seats.get().margin)
    assert match.secret not in text
    assert "deck" not in given["record"]["rounds"][0]

    after = end_of(match.daily_id) + timedelta(seconds=1)
    with mock.patch("django.utils.timezone.now", return_value=after):
        assert match.secret in download(user)
    delete_account(user=user)
    assert not Match.objects.exists()


def test_puzzles_follow_a_guest_into_the_download_and_go_with_the_account(client, user):
    PuzzleAttempt.objects.create(guest=guest_of(client).guest, puzzle="one", line="trail 2H")
    sign_in(client)
    (attempt,) = json.loads(download(user))["puzzles"]["attempts"]
    assert (attempt["puzzle"], attempt["moves"]) == ("one", ["trail 2H"])
    delete_account(user=user)
    assert not PuzzleAttempt.objects.exists()
