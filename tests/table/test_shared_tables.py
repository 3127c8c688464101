from datetime import timedelta

import pytest
from django.db.models import F
from django.test import Client
from django.urls import reverse

from accounts.profile import services as account_services
from game import engine
from game.models import Match, Result, Status
from tests.matches import guest_of, let_pass, play_to, share, state_of, trailing, won_by
from tests.pages import Page, post, visit
from tests.races import another_tab, at_once
from tests.users import make_user, player_of, signed_in

pytestmark = pytest.mark.django_db


@pytest.fixture
def match(client, friend):
    return share(guest_of(client, "Ann"), guest_of(friend, "Bob"))


def test_a_partners_hand_is_as_hidden_as_anyones(client, friend):
    levels = ("casual", "open", "casual")
    match = share(guest_of(client), guest_of(friend), levels=levels, players=4, partners=True)
    state = state_of(match).replay.state
    for browser, seat in ((client, 0), (friend, 2)):
        shown = visit(browser, match).values("data-card")
        assert sorted(shown) == sorted(engine.write_cards(state.hands[seat] | state.loose))


def test_hints_are_off_unless_the_host_allowed_them(client, friend, match):
    assert 'id="hint"' not in visit(client, match).markup
    assert "Hints are off" in Page(post(client, match, "hint", ply=0)).text
    assert match.seats.first().hints_used == 0
    allowed = share(guest_of(client), guest_of(friend), hints=True)
    assert visit(client, allowed).press(client, "Hint").selected


@pytest.mark.django_db(transaction=True)
def test_a_computer_moves_once_however_many_browsers_ask(client, friend):
    match = share(
        guest_of(client), guest_of(friend), levels=("casual", "casual", "open"), players=4
    )
    play_to(match, 1)
    browsers = [another_tab(browser) for browser in (client, friend) * 3]
    at_once(*[lambda b=browser: post(b, match, "computer", ply=1) for browser in browsers])
    assert match.moves.count() == 2


def test_each_player_keeps_the_score_sheet_until_they_dismiss_it(client, friend, match):
    play_to(match, 48)
    assert visit(friend, match).press(friend, "Next round").phase == "your-turn"
    play_to(match, 49)
    sheet = visit(client, match)
    assert (sheet.phase, sheet.values("data-title")) == ("round-over", ["Your turn"])
    assert "Round 2 has begun, and it is your turn" in sheet.text
    assert sheet.press(client, "Next round").phase == "your-turn"
    assert match.rounds.count() == 2


def test_resigning_ends_the_match(client, friend, match):
    play_to(match, 50)
    visit(friend, match).press(friend, "Leave").press(friend, "Resign")
    assert "You win Bob resigned." in visit(client, match).text
    assert [seat.result for seat in match.seats.all()] == [Result.WON, Result.LOST]


def test_a_shared_table_cannot_be_restarted(client, match):
    assert client.post(reverse("restart", args=[match.id])).status_code == 409
    assert Match.objects.get().status == Status.LIVE


def test_a_seat_is_handed_to_the_computer_and_taken_back(client, friend, match):
    page = visit(client, match).press(client, "Leave").press(client, "Hand my seat")
    assert page.phase == "waiting"
    assert visit(friend, match).press(friend, "Continue").phase == "your-turn"
    play_to(match, 2)
    assert page.press(client, "Take my seat back").phase == "your-turn"
    post(friend, match, "computer", ply=2)
    assert (match.moves.count(), match.seats.first().stand_in_moves) == (2, 1)


@pytest.mark.parametrize("action", ["stand-in", "resign"])
def test_others_act_for_a_player_only_after_the_idle_time(client, friend, match, action):
    def has_acted():
        state = state_of(match)
        return state.match.is_over or any(seat.has_stand_in for seat in state.seats)

    let_pass(match, minutes=4)
    assert "seems to be away" not in visit(friend, match).text
    post(friend, match, action, seat=0)
    assert not has_acted()

    let_pass(match, days=9)
    post(client, match, action, seat=1)
    post(friend, match, action, seat=7)
    assert not has_acted()
    assert "Ann seems to be away" in visit(friend, match).text
    post(friend, match, action, seat=0)
    assert has_acted()


def test_hints_do_not_buy_time_and_the_absent_player_is_told_what_happened(client, friend):
    match = share(guest_of(client, "Ann"), guest_of(friend), hints=True)
    let_pass(match, minutes=5)
    post(client, match, "hint", ply=0)
    visit(friend, match).press(friend, "End it").press(friend, "End the match")
    assert "Ended while you were away" in visit(client, match).text


def test_a_deleted_account_leaves_the_match_whole_and_playable(friend, user):
    match = share(player_of(user), guest_of(friend))
    play_to(match, 2)
    account_services.delete_account(user=user)
    page = visit(friend, match).press(friend, "Continue")
    assert page.phase == "your-turn"
    assert "Former player" in page.text
    assert "ada" not in page.text.split()


def test_a_table_that_only_trails_works_to_its_last_card(client, friend):
    match = share(guest_of(client), guest_of(friend), hints=True)
    play_to(match, 47, choose=trailing)
    page = visit(friend, match).press(friend, "Hint")
    assert len(page.values("data-card")) == 52
    (suggested,) = [button for button in page.buttons if "data-suggested" in button]
    assert page.press(friend, suggested).phase == "round-over"


def test_a_stand_in_forfeits_the_bonus(friend, user):
    match = share(player_of(user), guest_of(friend))
    for action, data in [("stand-in", {}), ("computer", {"ply": 0}), ("take-back", {})]:
        post(signed_in(user), match, action, **data)
    play_to(match, choose=won_by(0))
    assert (match.winner, user.balance) == (0, 10)


def test_the_same_people_are_paid_five_times_a_day(user):
    def paid(rival):
        play_to(share(player_of(user), rival, target=3), choose=won_by(0))
        return user.ledger.first().amount

    assert [paid(guest_of(Client())) for _ in range(6)] == [4, 4, 4, 4, 4, 0]
    assert paid(player_of(make_user("bea"))) == 4
    Match.objects.update(ended_at=F("ended_at") - timedelta(hours=25))
    assert paid(guest_of(Client())) == 4
