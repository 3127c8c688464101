"""Friends, Play again, and saying no."""

from datetime import timedelta

import pytest
from django.core.management import call_command
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.profile.services import delete_account
from game.engine import Rules
from game.models import LOBBY_ID, Block, Match, Seat, Status, Transfer
from game.pages.setup.friends import Friends
from game.services import challenges
from game.services.challenges import CHALLENGES_A_DAY
from game.services.matches.starting import Entry, Setup, start_match
from game.services.rooms.presence import enter_lobby
from tests.accounts.ratings import leave, rated
from tests.alerts.push import subscribed
from tests.audits import verify
from tests.matches import (
    guest_of,
    guest_with,
    let_pass,
    play_to,
    share,
    stand_in_to_the_end,
    start,
    state_of,
    trailing,
    won_by,
)
from tests.pages import Page, post, visit
from tests.races import at_once
from tests.rooms.rooms import room_of, seat, sit_down
from tests.users import download, make_user, player_of, sign_in, signed_in

pytestmark = pytest.mark.django_db
ASKS = "Ada challenges you to play again"


def played(*players, winner=0, **settings):
    match = share(*players, target=1, players=len(players), **settings)
    play_to(match, choose=won_by(winner))
    return match


@pytest.fixture
def last(client, friend):
    return played(guest_of(client, "Ada"), guest_of(friend, "Bea"))


def press(client, button, where="/friends/"):
    return visit(client, where).press(client, button)


def waiting():
    return Match.objects.get(status=Status.WAITING)


def records(player):
    return {str(one.seat): (one.record.won, one.record.lost) for one in Friends(player).listed}


def moved(client):
    other = Client()
    other.post(visit(client, "/you/other-browser/").values("data-link")[0])
    return other


def test_the_record_counts_wins_against_each_and_none_between_partners(client):
    ada, bea, cy, di = (guest_with(name)._replace(name=name) for name in ("Ada", "Bea", "Cy", "Di"))
    played(ada, bea)
    played(bea, ada)
    played(ada, bea, cy, winner=2)
    played(ada, bea, cy, di, partners=True)
    assert records(ada) == {"Bea": (2, 1), "Cy": (0, 1), "Di": (1, 0)}
    assert records(bea) == {"Ada": (1, 2), "Cy": (0, 2), "Di": (0, 0)}


def test_a_win_that_the_computer_played_counts_for_neither(client, friend, last):
    match = share(guest_of(client, "Ada"), guest_of(friend, "Bea"), target=1)
    post(client, match, "stand-in")
    stand_in_to_the_end(match, choose=trailing)
    assert match.winner == 0
    assert "Bea You won 1, lost 0" in visit(client, "/friends/").text
    assert "Ada You won 0, lost 1" in visit(friend, "/friends/").text


def test_strangers_the_computer_and_people_at_one_device_are_not_listed(client, friend):
    ada, bea = guest_of(client), guest_of(friend)
    enter_lobby(player=ada)
    Match.objects.filter(id=played(ada, bea).id).update(room=LOBBY_ID)
    start(ada)
    start_match(entry=Entry(ada), setup=Setup(levels=("here",), names=("Cy",)))
    share(ada, bea, players=3)
    assert records(ada) == {}
    for one in Seat.objects.all():
        for action in ("challenge", "block"):
            assert client.post(f"/friends/{one.id}/{action}/").status_code == 404


def test_a_challenge_waits_for_days_and_carries_the_series_on(client, friend, last):
    assert "You have challenged Bea" in press(client, "Play again").text
    offer = waiting()
    let_pass(offer, days=30)
    assert "Waiting for Bea to answer" in visit(client, "/").text
    assert "Ada offers a rematch" in visit(friend, last).text
    for address in ("/", "/friends/"):
        text = visit(friend, address).text
        assert (text.count(ASKS), "rematch" in text) == (1, False)

    assert press(friend, "Accept").phase == "your-turn"
    state = state_of(offer)
    assert (state.match.is_slow, state.match.is_idle, state.match.rules) == (
        True,
        False,
        last.rules,
    )
    assert [(one.name, one.series_wins) for one in state.seats] == [("Bea", 0), ("Ada", 1)]
    verify()


def test_from_a_larger_table_it_asks_one_person_to_the_same_game_for_two():
    ada, bea, cy, di = people = [Client() for _ in range(4)]
    players = map(guest_of, people, ["Ada", "Bea", "Cy", "Di"])
    played(*players, partners=True, partner_builds=True, royal=True)
    press(ada, "Play again")
    assert [ASKS in visit(one, "/").text for one in (bea, cy, di)] == [False, False, True]
    assert waiting().rules == Rules(royal=True, target=1)
    assert post(bea, waiting(), "decline-challenge").status_code == 404
    press(di, "Decline")
    assert not Match.objects.filter(status=Status.WAITING)


def test_after_a_room_or_a_rated_match_it_is_private_and_unrated(client, friend):
    room = room_of(client, friend)
    seat(client, room)
    play_to(*sit_down(room))
    ada, bea = make_user("cy"), make_user("di")
    leave(rated(ada, bea))
    for one, other in [(client, friend), (signed_in(ada), signed_in(bea))]:
        press(one, "Play again")
        offer = waiting()
        assert (offer.room, offer.is_rated) == (None, False)
        assert press(other, "Accept").phase == "your-turn"


def test_stale_pages_on_both_sides_meet_at_one_table(client, friend, last):
    pages = [(one, visit(one, "/friends/")) for one in (client, client, friend)]
    answers = [page.press(one, "Play again") for one, page in pages]
    assert ASKS in answers[-1].text
    offer = waiting()
    answers[-1].press(friend, "Accept")
    assert state_of(offer).mover


@pytest.mark.django_db(transaction=True)
def test_two_who_ask_at_the_same_moment_meet_at_one_table(last):
    ada, bea = last.seats.all()
    at_once(
        lambda: challenges.challenge(entry=Entry(ada.holder), friend=bea),
        lambda: challenges.challenge(entry=Entry(bea.holder), friend=ada),
    )
    assert Match.objects.count() == 2


def test_it_leads_to_the_friends_rematch_and_replaces_ones_own(client, friend, last):
    post(client, last, "rematch")
    rematch = waiting()
    assert press(friend, "Play again").path == f"{rematch.get_absolute_url()}join/"
    press(client, "Play again")
    assert waiting().is_slow
    assert ASKS in visit(friend, f"{rematch.get_absolute_url()}join/").text


def test_declining_and_withdrawing_tell_the_other(client, friend, last):
    press(client, "Play again")
    offer = waiting()
    assert "You have declined Ada’s challenge." in press(friend, "Decline", offer).text
    assert "Bea has declined your challenge." in visit(client, offer).text
    assert "Declined your challenge" in visit(client, "/friends/").text

    press(client, "Play again")
    question = visit(friend, "/friends/")
    assert press(client, "Withdraw").path == "/friends/"
    assert "This challenge was withdrawn." in question.press(friend, "Accept").text
    assert ASKS not in visit(friend, "/").text


def test_open_pages_are_told_of_a_challenge_and_of_its_answer(client, friend, last):
    def polls():
        pages = [
            (one, visit(one, where)) for one in (client, friend) for where in ("/", "/friends/")
        ]
        urls = [(one, *page.values("data-url")) for one, page in pages]
        return lambda: {one.get(url).status_code for one, url in urls}

    for browser, button in [(client, "Play again"), (friend, "Accept")]:
        answers = polls()
        assert answers() == {204}
        press(browser, button)
        assert answers() == {205}


def test_someone_who_has_played_nobody_asks_for_no_challenges(client):
    start(guest_of(client))
    for address in ("/", "/friends/"):
        assert "challenge-poll" not in visit(client, address).markup


def test_a_stale_decline_says_that_the_match_has_begun(client, friend, last):
    press(client, "Play again")
    offer, stale = waiting(), visit(friend, "/friends/")
    press(friend, "Accept")
    assert "You have already accepted" in stale.press(friend, "Decline").text
    assert state_of(offer).mover


def test_a_stale_decline_says_that_the_challenge_was_withdrawn(client, friend, last):
    press(client, "Play again")
    stale = visit(friend, "/friends/")
    press(client, "Withdraw")
    assert "This challenge was withdrawn." in stale.press(friend, "Decline").text


def test_everyone_who_is_declined_is_told_until_they_ask_again():
    ada, bea, cy = people = [Client() for _ in range(3)]
    played(*map(guest_of, people, ["Ada", "Bea", "Cy"]))
    offers = []
    for asker in (ada, bea):
        offers.append(press(asker, "Play again").path)
        press(cy, "Decline")
    for asker, offer in zip((ada, bea), offers, strict=True):
        assert "Cy has declined your challenge." in visit(asker, offer).text
        assert "Declined your challenge" in visit(asker, "/friends/").text
    press(bea, "Play again")
    assert "Declined" not in press(bea, "Withdraw").text


def test_only_the_friend_can_take_a_challenges_seat(client, friend, last):
    press(client, "Play again")
    link, other = f"{waiting().get_absolute_url()}join/", Client()
    text = visit(other, link).text
    assert "Ada challenges Bea to play again" in text
    assert "open this link in the browser where you last played" in text
    assert "This challenge is for someone else." in Page(other.post(link, {"name": "Bea"})).text
    assert press(friend, "Accept", link).phase == "your-turn"


def test_an_account_that_opens_its_challenge_signed_out_is_asked_to_sign_in(client, friend, user):
    played(guest_of(client, "Ada"), player_of(user))
    press(client, "Play again")
    link = f"{waiting().get_absolute_url()}join/"
    assert f"/accounts/login/?next={link}" in visit(friend, link).values("href")
    sign_in(friend)
    page = visit(friend, link)
    assert "panel" not in page.values("class")
    assert page.press(friend, "Accept").phase == "your-turn"


@pytest.mark.parametrize("is_host_blocked", [True, False])
@pytest.mark.parametrize("blocks_during_the_match", [True, False])
def test_a_reissue_lifts_no_block(client, friend, last, is_host_blocked, blocks_during_the_match):
    blocker, new = friend if is_host_blocked else client, Client()
    if not blocks_during_the_match:
        press(blocker, "Block")
    match = share(guest_of(client, "Ada"), guest_of(friend, "Bea"))
    if blocks_during_the_match:
        press(blocker, "Block")
    page = press(client, "Reissue Bea", f"{match.get_absolute_url()}other-browser/")
    new.post(page.values("data-link")[-1])
    assert state_of(match).seat_of(guest_of(new))
    for browser in (client, friend, new):
        assert "Play again" not in visit(browser, "/friends/").text


def test_a_block_refuses_challenges_and_rematches_until_it_is_lifted(client, friend, last):
    stale = visit(client, "/friends/")
    press(client, "Play again")
    assert "Ada is blocked" in press(friend, "Block", waiting()).text
    assert "Not taking challenges from you" in visit(client, "/friends/").text
    assert "not taking challenges from you" in stale.press(client, "Play again").text
    assert "Bea has declined a rematch." in press(client, "Rematch", last).text
    assert not Match.objects.filter(status=Status.WAITING)

    press(friend, "Unblock")
    press(client, "Play again")
    assert ASKS in visit(friend, "/").text


def test_a_block_ends_a_rematch_that_is_on_offer(client, friend, last):
    post(client, last, "rematch")
    press(friend, "Block")
    assert not Match.objects.filter(status=Status.WAITING)


def test_only_the_days_first_challenge_alerts_and_there_are_few(client, friend, push, last):
    phone, offers, heard = subscribed(friend, push), [], []
    for _ in range(CHALLENGES_A_DAY):
        press(client, "Play again")
        offers.append(waiting())
        heard += [(one["body"], one["path"]) for one in phone.news()]
        press(client, "Withdraw")
    assert heard == [(f"{ASKS}.", f"{offers[0].get_absolute_url()}join/")]
    assert "That is enough challenges" in press(moved(client), "Play again").text


def test_a_played_or_day_old_challenge_holds_no_alert_back(client, friend, push, last):
    phone = subscribed(friend, push)
    press(client, "Play again")
    press(client, "Withdraw")
    assert phone.news() == []
    Match.objects.update(created_at=timezone.now() - timedelta(hours=25))
    for _ in range(2):
        press(client, "Play again")
        assert f"{ASKS}." in phone.texts()
        offer = waiting()
        press(friend, "Accept")
        play_to(offer)


@pytest.mark.parametrize("signs_in", [False, True])
def test_the_record_a_challenge_and_a_block_follow_a_guest(client, friend, last, signs_in):
    def move(browser, name):
        if not signs_in:
            return moved(browser)
        user = make_user(name)
        sign_in(browser, name)
        return signed_in(user)

    cy = Client()
    played(guest_of(cy, "Cy"), guest_of(friend, "Bea"))
    press(friend, "Block")
    press(client, "Play again")
    ada, bea, cy = move(client, "Ada"), move(friend, "Bea"), move(cy, "Cyd")
    assert "Not taking challenges" in visit(cy, "/friends/").text
    assert "Bea You won 1, lost 0 Your challenge is waiting" in visit(ada, "/friends/").text
    assert press(bea, "Accept").phase == "your-turn"
    assert "People you have played" not in visit(Client(), "/friends/").text


def test_a_guest_who_signs_in_as_the_friend_is_not_challenged_by_themselves(client, user):
    played(guest_of(client, "Ada"), player_of(user))
    press(client, "Play again")
    sign_in(client)
    assert "challenges you" not in visit(client, "/").text + visit(client, "/friends/").text


def test_they_are_in_the_download_and_go_with_the_account(client, friend, user):
    own, cy = signed_in(user), Client()
    for browser, name in [(cy, "Cy"), (friend, "Bea"), (client, "Di")]:
        played(guest_of(browser, name), player_of(user))
    press(friend, "Play again")
    press(own, "Play again")
    own.post(f"/friends/{Seat.objects.get(name='Cy').id}/block/")
    press(cy, "Block")
    data = download(own)
    listed = [data["challenges"]["sent"], data["challenges"]["received"], data["blocks"]]
    assert [[one["player"] for one in part] for part in listed] == [["Di"], ["Bea"], ["Cy"]]

    delete_account(user=user)
    assert not Block.objects.exists()
    assert not Match.objects.filter(status=Status.WAITING)
    assert records(guest_of(friend)) == {}
    verify()


def test_the_download_says_what_became_of_each_challenge(friend, user):
    own = signed_in(user)
    played(player_of(user), guest_of(friend, "Bea"))
    for browser, button in [(friend, "Decline"), (own, "Withdraw"), (friend, "Accept")]:
        press(own, "Play again")
        press(browser, button)
    press(friend, "Play again")
    listed = download(own)["challenges"]
    assert [one["outcome"] for one in listed["sent"]] == ["declined", "withdrawn", "accepted"]
    assert [one["outcome"] for one in listed["received"]] == ["waiting"]


def test_a_suspended_accounts_challenge_is_not_shown(friend, user):
    played(player_of(user), guest_of(friend, "Bea"))
    press(signed_in(user), "Play again")
    assert "challenges you" in visit(friend, "/").text
    user.is_active = False
    user.save()
    assert "challenges you" not in visit(friend, "/").text + visit(friend, "/friends/").text


def test_clear_guests_takes_the_challenges_blocks_and_links_of_those_who_have_gone(
    client, friend, last
):
    cy = Client()
    played(guest_of(client, "Ada"), guest_of(cy, "Cy"))
    press(client, "Block")
    press(cy, "Block")
    press(client, "Play again")
    visit(client, "/you/other-browser/")
    then = timezone.now() - timedelta(days=400)
    Match.objects.update(updated_at=then)
    for browser in (friend, cy):
        start(guest_of(browser))
    visit(cy, "/you/other-browser/")
    Transfer.objects.filter(guest=guest_of(client).guest).update(shown_at=then)

    call_command("clear_guests")
    assert ASKS not in visit(friend, "/").text
    assert Block.objects.get().blocker.name == "Cy"
    assert Transfer.objects.get().guest == guest_of(cy).guest


def test_the_pages_queries_do_not_grow_with_each_friend(client):
    def queries_after(*names):
        for name in names:
            share(guest_of(client), guest_with(name))
            press(client, "Play again")
        with CaptureQueriesContext(connection) as captured:
            assert Page(client.get("/friends/")).button("Withdraw")
        return len(captured)

    assert queries_after("a") == queries_after("b", "c")


@pytest.mark.skipif(connection.vendor != "sqlite", reason="It reads SQLite's plans.")
@pytest.mark.parametrize("address", ["/", "/friends/", "/alerts/"])
def test_a_page_reads_no_strangers_tables_or_alerts(client, last, address):
    with CaptureQueriesContext(connection) as captured:
        visit(client, address)
    for sql in [query["sql"] for query in captured if query["sql"].startswith("SELECT")]:
        for *_ids, step in connection.connection.execute(f"EXPLAIN QUERY PLAN {sql}"):
            assert not step.startswith("SCAN game_"), sql
            assert not step.endswith(("(status=?)", "challenged_id>?)")), sql
