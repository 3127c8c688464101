"""Resigning and timing out: who wins, who is paid, and what is said."""

import json

import pytest
from django.core.management import CommandError, call_command
from django.test import Client

from accounts.models import LedgerLine
from game.engine import Rules
from game.engine.forfeits import forfeit_winner
from game.models import Ending, Match, Seat
from game.records import record_of
from game.services.matches import resigning
from game.signals import match_ended
from tests.audits import verify
from tests.matches import guest_of, let_pass, play_to, share, start, state_of, won_by
from tests.pages import post, visit
from tests.users import PASSWORD, make_user, player_of, sign_up

pytestmark = pytest.mark.django_db


def results(match):
    return list(match.seats.values_list("result", flat=True))


def resign(match, seat):
    state = state_of(match)
    resigning.resign(state=state, seat=state.seats[seat], by=state.seats[seat])
    match.refresh_from_db()


@pytest.mark.parametrize(
    ("ply", "expected", "paid"),
    [
        (7, ["", ""], 0),
        (8, ["won", "lost"], 0),
        (47, ["won", "lost"], 0),
        (48, ["won", "lost"], 30),
    ],
)
def test_resigning_is_a_loss_after_the_first_deal_and_pays_after_a_round(user, ply, expected, paid):
    loser = make_user("bob")
    match = share(player_of(user), player_of(loser), target=100)
    play_to(match, ply, choose=won_by(1))
    resign(match, 1)
    assert (match.ending, results(match)) == (Ending.RESIGNED, expected)
    assert (user.balance, loser.ledger.count()) == (paid, 0)
    verify()


def test_a_timed_out_player_takes_their_partner_down_too(client, user):
    match = share(
        player_of(user), *map(guest_of, (client, Client(), Client())), players=4, partners=True
    )
    play_to(match, 16)
    let_pass(match, minutes=5)
    question = visit(client, match).press(client, "End it")
    assert "The win goes to you and your partner. No round has been finished" in question.text
    answers = [button["text"] for button in question.buttons if button.get("name") != "language"]
    assert list(filter(None, answers)) == ["End the match"]
    question.press(client, "End the match")
    assert (Match.objects.get().ending, results(match)) == (Ending.TIMED_OUT, ["lost", "won"] * 2)
    verify()


def test_timing_out_someone_who_has_just_moved_is_refused_with_the_reason(client):
    match = share(guest_of(Client()), guest_of(client))
    let_pass(match, minutes=5)
    question = visit(client, match).press(client, "End it")
    play_to(match, 1)
    assert "so the match goes on" in question.press(client, "End the match").text


@pytest.mark.parametrize(("totals", "winner"), [([9, 3, 5], 2), ([9, 4, 4], None), ([0, 1, 0], 1)])
def test_with_more_sides_the_leader_among_the_rest_wins(totals, winner):
    assert forfeit_winner(Rules(players=3), totals, seat=0) == winner


def test_every_ending_is_stored_and_announced_once(client):
    heard, player = [], guest_of(client)

    def listen(state, **kwargs):
        heard.append(state.match.ending)

    match_ended.connect(listen)
    play_to(start(player, target=1))
    resign(share(player, guest_of(Client())), 0)
    for name, match in [
        ("restart", start(player)),
        ("drop", start(player)),
        ("withdraw", share(player)),
    ]:
        for _ in range(2):
            post(client, match, name)
    resigning.close_match(state=state_of(start(player)))
    assert heard == [ending for ending in Ending if ending != Ending.TIMED_OUT]
    verify()


@pytest.mark.parametrize(
    "damage",
    [
        lambda: Match.objects.update(winner=1),
        lambda: Match.objects.update(winner=None),
        lambda: Match.objects.update(ending=Ending.PLAYED_OUT),
        lambda: Seat.objects.update(result="won"),
        lambda: LedgerLine._base_manager.all().delete(),
    ],
)
def test_verify_checks_a_forfeit(user, damage):
    match = share(player_of(user), guest_of(Client()), target=100)
    play_to(match, 50)
    resign(match, 1)
    damage()
    with pytest.raises(CommandError):
        verify()


def test_a_forfeits_record_verifies_and_a_false_one_does_not(client, tmp_path):
    match, path = share(guest_of(client), guest_of(Client())), tmp_path / "record.json"
    play_to(match, 9)
    resign(match, 0)
    record = record_of(match)
    assert (record["winner"], record["forfeited_by"]) == (1, 0)
    path.write_text(json.dumps(record))
    call_command("verify", path)
    path.write_text(json.dumps(record | {"forfeited_by": 1}))
    with pytest.raises(CommandError):
        call_command("verify", path)


@pytest.mark.parametrize(
    ("level", "opposition"),
    [("beginner", "people"), ("casual", "people"), ("strong", "strong"), ("expert", "expert")],
)
def test_the_best_paid_opponent_sets_the_bonus(user, level, opposition):
    match = share(player_of(user), guest_of(Client()), levels=("open", level), players=3)
    assert match.seats.first().opposition == opposition


def test_a_guest_is_promised_just_what_signing_up_pays(client, user):
    promised = []
    for _ in range(7):
        match = share(guest_of(client), player_of(user), target=3)
        play_to(match, choose=won_by(0))
        promised.append(4 * ("Sign up to keep 4 credit" in visit(client, match).text))
    sign_up(client, "bea")
    assert promised == [4] * 5 + [0] * 2
    assert [line.amount for line in LedgerLine.objects.exclude(user=user).reverse()] == promised


def test_signing_up_from_a_result_returns_to_it(client):
    match = start(guest_of(client))
    play_to(match, choose=won_by(0))
    (link,) = (href for href in visit(client, match).values("href") if "signup" in href)
    page = visit(client, link).press(client, "Sign up", username="bea", password1=PASSWORD)
    assert (page.path, "+20 credit" in page.text) == (match.get_absolute_url(), True)


def test_a_question_that_promised_no_loss_is_asked_again_once_it_would_be_one(client):
    match = share(guest_of(client), guest_of(Client()))
    question = visit(client, match).press(client, "Leave")
    play_to(match, 8)
    again = question.press(client, "Resign")
    assert ("counts as a loss for you" in again.text, results(match)) == (True, ["", ""])
    again.press(client, "Resign")
    assert results(match) == ["lost", "won"]
    assert "Lost 0–0 against Guest 2 Classic · You resigned" in visit(client, "/matches/").text


def test_a_seat_that_the_computer_played_earns_nothing_from_a_forfeit(user):
    match = share(player_of(user), guest_of(Client()), target=100)
    play_to(match, 49)
    match.seats.filter(user=user).update(stand_in_moves=24)
    resign(match, 1)
    assert (results(match), user.ledger.get().amount) == (["won", "lost"], 0)
    verify()
