from unittest import mock

import pytest
from django.db import DatabaseError, IntegrityError, transaction
from django.test import Client

from accounts.credit import services
from accounts.credit.awards import award_in
from accounts.models import LedgerIsAppendOnly, LedgerLine
from game.models import Match, Seat, Status
from tests.matches import guest_of, play_to, start, won_by
from tests.pages import post, visit
from tests.races import another_tab, at_once
from tests.users import player_of, sign_in, sign_up, signed_in


@pytest.mark.parametrize(
    ("seat", "rules", "amount"),
    [
        ({"result": "lost", "opposition": "expert"}, {}, 10),
        ({"opposition": "beginner"}, {}, 15),
        ({"opposition": "casual"}, {}, 20),
        ({"opposition": "strong"}, {}, 30),
        ({"opposition": "expert"}, {}, 50),
        ({"opposition": "people"}, {}, 30),
        ({"opposition": "beginner", "hints_used": 3}, {}, 12),
        ({"opposition": "beginner", "hints_used": 1}, {"target": 17}, 10),
        ({"opposition": "expert"}, {"target": 1}, 2),
        ({"opposition": "casual"}, {"target": 1}, 1),
        ({"result": "lost", "opposition": "casual"}, {"target": 2}, 1),
        ({"opposition": "expert"}, {"target": 500}, 50),
        ({"opposition": "expert"}, {"spades": "pips", "target": 21}, 8),
        ({"opposition": "people", "stand_in_moves": 24}, {}, 10),
        ({"opposition": "people", "stand_in_moves": 25, "was_mostly_stand_in": True}, {}, 0),
    ],
)
def test_what_a_match_earns(seat, rules, amount):
    award = award_in(Match(settings=rules), Seat(**{"result": "won"} | seat))
    assert award.amount == amount


def test_a_win_is_paid_and_shown(user):
    match = start(player_of(user), levels=("strong",))
    play_to(match, choose=won_by(0))
    assert "+30 credit. Won against strong." in visit(signed_in(user), match).text
    assert visit(signed_in(user), "/accounts/profile/").values("data-balance") == ["30"]


@pytest.mark.parametrize(
    ("winner", "reason"), [(0, "Won one round against casual"), (1, "Completed one round")]
)
def test_one_round_earns_something_and_is_called_one_round(user, winner, reason):
    match = start(player_of(user), target=1)
    play_to(match, choose=won_by(winner))
    assert f"+1 credit. {reason}." in visit(signed_in(user), match).text


def test_a_partners_level_sets_no_bonus(user):
    levels = ("beginner", "expert", "casual")
    match = start(player_of(user), players=4, partners=True, levels=levels)
    assert match.seats.first().opposition == "casual"


def test_an_abandoned_match_earns_nothing(user):
    match = start(player_of(user))
    play_to(match, 49)
    signed_in(user).post(f"{match.get_absolute_url()}restart/")
    assert not LedgerLine.objects.exists()


def at_the_last_move(player):
    match = start(player, target=1)
    play_to(match, 47, choose=won_by(0))
    return match


@pytest.mark.django_db(transaction=True)
def test_racing_last_moves_pay_once(user):
    match, client = at_the_last_move(player_of(user)), signed_in(user)
    responses = at_once(*[lambda: post(another_tab(client), match, "computer", ply=47)] * 6)
    assert {response.status_code for response in responses} == {200}
    assert LedgerLine.objects.get().seat == match.seats.first()


@pytest.mark.django_db(transaction=True)
def test_signing_in_as_the_match_ends_pays_once(client, user):
    match = at_the_last_move(guest_of(client))
    at_once(lambda: play_to(match), *[lambda: sign_in(another_tab(client))] * 2)
    assert LedgerLine.objects.get().user == user


def test_a_failed_payment_undoes_the_end_of_the_match(user):
    match = at_the_last_move(player_of(user))
    with (
        mock.patch.object(LedgerLine, "save", side_effect=DatabaseError),
        pytest.raises(DatabaseError),
    ):
        play_to(match)
    assert (Match.objects.get().status, match.moves.count()) == (Status.LIVE, 47)
    play_to(match)
    assert LedgerLine.objects.count() == 1


def test_the_database_refuses_a_second_payment(user):
    match = at_the_last_move(player_of(user))
    state = play_to(match)
    line = {"kind": "award", "amount": 1, "reason": "Again"}
    for repeat in ({"seat": state.seats[0]}, {"seat": state.seats[1], "user": user}):
        with pytest.raises(IntegrityError), transaction.atomic():
            LedgerLine.objects.create(match=match, **line, **repeat)


def test_the_ledger_is_append_only(user):
    line = services.correct_balance(user=user, amount=5, reason="Goodwill", author=user)
    lines = LedgerLine.objects.all()
    for change in (line.save, line.delete, lines.delete, lambda: lines.update(amount=9)):
        with pytest.raises(LedgerIsAppendOnly):
            change()
    assert user.balance == 5


def test_a_guest_who_signs_up_keeps_everything_once(db, client):
    live, finished = start(guest_of(client)), start(guest_of(client))
    play_to(finished, choose=won_by(0))
    assert "Sign up to keep 20 credit" in visit(client, finished).text
    client.cookies["preferences"] = "theme=dark"

    sign_up(client)
    client.post("/accounts/logout/")
    assert client.get(live.get_absolute_url()).status_code == 404
    sign_in(client)

    phone = Client()
    sign_in(phone)
    assert visit(phone, live).phase == "your-turn"
    profile = visit(phone, "/accounts/profile/")
    assert (profile.values("data-balance"), profile.values("data-theme")) == (["20"], ["dark"])


def test_looks_unlock_with_the_total(user):
    client = signed_in(user)
    client.post("/settings/", {"back": "indigo", "pace": "brisk"})
    assert visit(client, "/").values("data-back") == ["ruby"]
    services.correct_balance(user=user, amount=50, reason="Goodwill", author=user)
    client.post("/settings/", {"back": "indigo"})
    home = visit(client, "/")
    assert (home.values("data-back"), home.values("data-pace")) == (["indigo"], ["brisk"])
