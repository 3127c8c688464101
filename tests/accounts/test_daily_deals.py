"""What an account gets from daily deals."""

from datetime import timedelta
from unittest import mock

import pytest
from django.utils import timezone

from accounts.models import LedgerLine
from accounts.profile.presenters.statistics import statistics_of
from accounts.profile.services import delete_account
from game.models import Match, Review
from game.models.daily import end_of
from game.services.learning.daily import practise_daily_deal, try_daily_deal
from tests.audits import ledger, mismatches, verify
from tests.matches import guest_of, play_to, won_by
from tests.pages import visit
from tests.users import download, player_of, sign_in, sign_up, signed_in

pytestmark = pytest.mark.django_db


def played(start, player, winner=0):
    days_ago = 2 if start is practise_daily_deal else 0
    match = start(player=player, day=timezone.localdate() - timedelta(days_ago))
    play_to(match, choose=won_by(winner))
    return match


def test_a_try_earns_five_and_neither_it_nor_practice_is_a_win_or_a_loss(user):
    counted = played(try_daily_deal, player_of(user), winner=1)
    practice = played(practise_daily_deal, player_of(user))
    assert [(line.match, line.amount) for line in user.ledger.all()] == [(counted, 5)]
    client = signed_in(user)
    assert "+5 credit" in visit(client, counted).text
    assert "+5 credit" not in visit(client, practice).text
    verify()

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
    verify()


def test_the_download_holds_a_days_cards_back_and_deleting_takes_the_try(user):
    match = played(try_daily_deal, player_of(user))
    data = download(signed_in(user))
    (given,) = data["matches"]
    assert (given["daily_try"], given["margin"]) == (str(match.daily_id), user.seats.get().margin)
    assert match.secret not in str(data)
    assert "deck" not in given["record"]["rounds"][0]

    after = end_of(match.daily_id) + timedelta(seconds=1)
    with mock.patch("django.utils.timezone.now", return_value=after):
        assert match.secret in str(download(signed_in(user)))
    delete_account(user=user)
    assert not Match.objects.exists()
