import pytest
from django.test import Client
from django.urls import reverse

from accounts.profile.services import delete_account
from game.engine.shuffle import shuffled_deck
from game.models import Match, Status
from game.services.matches.owners import rename_seats
from tests.matches import guest_of, let_pass, play_to, share, state_of
from tests.pages import Page, post, visit
from tests.races import another_tab, at_once
from tests.users import player_of, sign_in, signed_in

pytestmark = pytest.mark.django_db


def invitation(match):
    return reverse("join", args=[match.id])


def test_a_friend_joins_by_link_and_adds_to_the_cut(client):
    lobby = visit(client, "/new/?friend").press(
        client, "Start match", seat_1="open", name="Ann", cut="first"
    )
    (link,) = lobby.values("data-link")
    match, friend = Match.objects.get(), Client(enforce_csrf_checks=True)

    page = visit(friend, link)
    assert visit(friend, match).path == page.path
    assert "Ann invites you" in page.text
    assert "Hints are off" in page.text
    assert page.values("data-seal") == [match.seal]
    assert (Match.objects.get().version, match.rounds.count()) == (0, 0)

    assert page.press(friend, "Join", name=" Bo  b", cut="second").phase == "waiting"
    assert match.rounds.get().cards == shuffled_deck(match.secret, "first|second", 1)
    assert "Bo b" in visit(client, match).text


@pytest.mark.django_db(transaction=True)
def test_a_race_for_the_last_seat_has_one_winner(client):
    match = share(guest_of(client))
    responses = at_once(*[lambda: Client().post(invitation(match))] * 4)
    assert sorted(response.status_code for response in responses) == [302, 409, 409, 409]
    assert sum("taken the last seat" in Page(response).text for response in responses) == 3
    assert match.rounds.count() == 1


@pytest.mark.django_db(transaction=True)
def test_one_user_holds_one_seat(client, user):
    match, devices = share(guest_of(client), players=4), [signed_in(user), signed_in(user)]
    at_once(*[lambda device=device: device.post(invitation(match)) for device in devices])
    assert match.seats.filter(is_open=True).count() == 2


def test_signing_in_takes_no_second_seat(client, user):
    match = share(player_of(user), guest_of(client))
    sign_in(client)
    assert [seat.user for seat in match.seats.all()] == [user, None]


def test_a_partner_chooses_a_seat_and_namesakes_are_told_apart(client):
    match = share(guest_of(client), players=4, partners=True)
    Client().post(invitation(match), {"seat": 2})
    assert [seat.name for seat in match.seats.all()] == ["Guest", "", "Guest 3", ""]


def test_only_the_host_fills_seats_until_the_table_has_idled(client, friend):
    match = share(guest_of(client), guest_of(friend), players=4)
    post(friend, match, "fill", level="strong")
    assert Match.objects.get().status == Status.WAITING
    let_pass(match, minutes=5)
    post(friend, match, "fill", level="strong")
    assert [str(seat) for seat in match.seats.filter(level="strong")] == ["Mina", "Otto"]
    assert visit(client, match).phase == "your-turn"


def test_leaving_the_lobby(client, friend):
    match = share(guest_of(client), guest_of(friend, "Bob"), players=3)
    visit(friend, match).press(friend, "Leave").press(friend, "Leave the table")
    assert [(seat.is_open, seat.cut) for seat in match.seats.all()[1:]] == [(True, "")] * 2
    visit(client, match).press(client, "Leave").press(client, "Leave the table")
    assert "has closed" in visit(client, match).text
    assert friend.post(invitation(match)).status_code == 409


@pytest.mark.django_db(transaction=True)
def test_a_rematch_brings_everyone_to_one_table(client, friend):
    match = share(
        guest_of(client, "Ann"),
        guest_of(friend, "Bob"),
        levels=("strong", "open"),
        players=3,
        target=1,
    )
    play_to(match)
    results = {browser: visit(browser, match) for browser in (client, friend)}
    tables = at_once(
        *[lambda b=browser: results[b].press(another_tab(b), "Rematch") for browser in results]
    )
    rematch = Match.objects.get(status=Status.LIVE)
    assert {table.path for table in tables} == {rematch.get_absolute_url()}
    assert [seat.name for seat in rematch.seats.all()] == ["Ann", "Mina", "Bob"]
    assert all(rematch.seal in page.values("data-seal") for page in results.values())


def test_a_rematch_offer_survives_a_refresh_and_can_be_made_again(client, friend):
    match = share(guest_of(client, "Ann"), guest_of(friend, "Bob"), target=1)
    play_to(match)
    lobby = visit(friend, match).press(friend, "Rematch")
    assert "Bob offers a rematch" in visit(client, match).text
    assert visit(friend, match).press(friend, "Rematch").path == lobby.path

    lobby.press(friend, "Leave").press(friend, "Leave the table")
    result = visit(client, match)
    assert result.press(client, "Rematch").path != lobby.path
    assert Match.objects.get(status=Status.WAITING).seal in result.values("data-seal")


def test_leaving_a_lobby_that_has_since_begun_resigns_nothing(client, friend):
    match = share(guest_of(client), guest_of(friend), players=3)
    question = visit(friend, match).press(friend, "Leave")
    post(client, match, "fill")
    assert question.press(friend, "Leave the table").phase == "waiting"
    assert Match.objects.get().status == Status.LIVE


def test_leaving_twice_and_deleting_an_account_only_open_the_seat(client, user):
    friend = Client()
    match = share(guest_of(client), guest_of(friend), player_of(user), players=4)
    assert [friend.post(reverse("withdraw", args=[match.id])).url for _ in range(2)] == ["/", "/"]
    delete_account(user=user)
    assert len(state_of(match).open_seats) == 3


def test_a_host_left_with_only_computers_has_an_ordinary_match(client):
    page = visit(client, share(guest_of(client))).press(client, "Fill")
    assert not page.values("data-shared")
    assert page.press(client, "Hint").selected
    assert page.press(client, "Restart").press(client, "Restart match").phase == "your-turn"


@pytest.mark.django_db(transaction=True)
def test_a_rematch_that_began_without_someone_is_no_longer_on_offer(client, friend):
    match = share(guest_of(client, "Ann"), guest_of(friend, "Bob"), target=1)
    play_to(match)
    lobby = visit(client, match).press(client, "Rematch")
    offer = visit(friend, match)
    lobby.press(client, "Fill")
    result = visit(friend, match)
    assert result.values("data-version") != offer.values("data-version")
    assert "offers a rematch" not in result.text
    assert "Waiting for 1 more" in offer.press(friend, "Rematch").text


def test_a_cleared_name_is_told_apart_from_another_guests(client):
    match = share(guest_of(client, "Rude"), guest_of(Client()))
    rename_seats(seats=match.seats.filter(number=0), name="Guest")
    assert [seat.name for seat in match.seats.all()] == ["Guest 1", "Guest"]
