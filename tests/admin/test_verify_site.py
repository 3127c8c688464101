import pytest
from django.core.management import call_command

from accounts.credit import awards
from accounts.credit.services import correct_balance
from accounts.management.commands.verify import confirmed_faults
from accounts.models import LedgerLine
from accounts.profile.services import delete_account
from game.audits import matches
from game.audits.matches import stored_matches
from game.models import Match, Round
from game.services.matches.resigning import close_match, resign
from game.services.matches.starting import OPEN
from game.services.transfers import move_guest
from tests.audits import ledger, mismatches, verify
from tests.matches import guest_with, play_to, share, start, state_of
from tests.users import make_user, player_of


def test_a_site_with_matches_of_every_kind_is_sound(completed, live, user, monkeypatch, capsys):
    monkeypatch.setattr(matches, "BATCH_SIZE", 2)
    guest, leaver = guest_with("guest"), make_user("bob")
    play_to(start(guest, players=4, partners=True, royal=True, draw=True, target=1))
    move_guest(guest=guest.guest, player=user.player)
    play_to(share(player_of(user), player_of(leaver), target=1))
    play_to(start(player_of(leaver), target=1))
    delete_account(user=leaver)
    correct_balance(user=user, amount=3, reason="A gift", author=user)

    resigned = play_to(start(guest, players=3, target=100), 50)
    resign(state=resigned, seat=resigned.seats[0], by=resigned.seats[0])
    start(guest, levels=(OPEN,))
    close_match(state=state_of(start(guest, levels=(OPEN,))))

    call_command("verify")
    printed = capsys.readouterr()
    assert printed.out == "Matches replayed: 7. They and the ledger are sound.\n"
    assert "7/7" in printed.err


def test_every_damaged_match_is_named(completed, live, monkeypatch):
    monkeypatch.setattr(matches, "BATCH_SIZE", 1)
    Round.objects.update(dealer=0)
    assert set(mismatches().splitlines()) == {
        f"Match {match.id}: Round 1's dealer should be seat 1, not 0."
        for match in (completed, live)
    }


@pytest.mark.parametrize(
    ("damage", "told"),
    [
        (lambda: ledger().delete(), "the ledger has no award"),
        (lambda: ledger().update(amount=99), "pays 99"),
        (lambda: ledger().update(amount=99, has_minimum=False), "pays 99"),
        (lambda: ledger().update(amount=0), "pays 0"),
        (lambda: ledger().update(user=make_user("bob")), "its owner did not earn"),
        (lambda: ledger().update(match=None), "names no match"),
    ],
)
def test_a_wrong_award_is_a_mismatch(completed, damage, told):
    damage()
    assert told in mismatches()


def test_an_award_for_an_unfinished_match_is_a_mismatch(user):
    match = start(player_of(user))
    seat = match.seats.get(user=user)
    LedgerLine.objects.create(user=user, kind="award", amount=1, reason="?", match=match, seat=seat)
    assert "its owner did not earn" in mismatches()


def test_the_daily_cap_may_stand_in_place_of_an_award(user):
    match = start(player_of(user), target=3)
    play_to(match)
    ledger().update(amount=0)
    assert "pays 0" in mismatches()
    ledger().update(code=awards.CAPPED.code, facts=awards.CAPPED.facts)
    verify()


def test_a_match_that_ends_or_is_deleted_while_being_read_is_no_mismatch(live):
    # Each was read before the last move, and its rounds and moves are read after it.
    ended, deleted = Match.objects.get(), Match.objects.get()
    play_to(live)
    assert matches.audit_match(ended).faults
    assert confirmed_faults(ended) == []
    live.delete()
    assert confirmed_faults(deleted) == []


def test_sound_matches_cost_no_queries_of_their_own(completed, live, django_assert_num_queries):
    with django_assert_num_queries(6):
        assert [confirmed_faults(match) for match in stored_matches("awards")] == [[], []]
