import pytest
from django.core.exceptions import ValidationError
from django.test import Client
from django.urls import reverse

from game.models import Match
from game.names import validate_name
from tests.admin.staff import url
from tests.matches import guest_of, guest_with, play_to, share
from tests.pages import visit
from tests.users import make_user, player_of, sign_in, signed_in

pytestmark = pytest.mark.django_db


def names_at(match):
    return [seat.name for seat in match.seats.all()]


@pytest.mark.parametrize(
    "name",
    [
        *("O’Brien", "Mina Patel", "Otto Schmidt", "Pia Zadora", "Minabel", "Mona", "Mina1990"),
        *("Gary Player", "Christopher Guest", "You Chen", "Badminton", "Marcel·la", "Theo"),
    ],
)
def test_an_ordinary_name_is_taken_as_typed(client, name):
    match = share(guest_with("host"))
    client.post(reverse("join", args=[match.id]), {"name": name})
    assert names_at(match) == ["Guest", name]


@pytest.mark.parametrize(
    "name",
    [
        *(
            "ADM1N",
            "admin_2",
            "Admin Bob",
            "The Moderator",
            "Cassino Staff",
            "Site team support",
        ),
        *(
            "Guest",
            "guest 3",
            "Player 2",
            "Player\u0662",
            "P1ayer 17",
            "Former player",
            "Open seat",
        ),
        *("Ott\u0665", "Ott\u0647", "M\u0627na", "Mina 2", "Otto bot", "Expert Pia", "Computer"),
    ],
)
def test_a_name_that_passes_for_the_sites_is_refused(name):
    with pytest.raises(ValidationError, match="too like a name"):
        validate_name(name)


def test_a_guest_gives_way_to_an_account_whoever_came_first(user):
    guest = guest_with("token")._replace(name="ADA")
    assert names_at(share(guest, player_of(user))) == ["ADA 1", "ada"]
    assert names_at(share(player_of(user), guest)) == ["ada", "ADA 2"]


def test_signing_in_under_another_guests_name_numbers_that_guest(client, user):
    match = share(guest_with("token")._replace(name="Ada"), guest_of(client))
    sign_in(client)
    assert names_at(match) == ["Ada 1", "ada"]


def test_a_numbered_name_is_not_in_use_either():
    guests = [guest_with(str(n))._replace(name=name) for n, name in enumerate(["Al 3", "Al", "Al"])]
    assert names_at(share(*guests, players=3)) == ["Al 3", "Al", "Al 4"]


def test_the_computer_keeps_its_name():
    match = share(
        guest_with("a"), player_of(make_user("mina")), players=3, levels=("open", "casual")
    )
    assert names_at(match) == ["Guest", "mina 2", "Mina"]


def test_a_refused_name_keeps_the_chosen_seat(client):
    match = share(guest_with("host"), players=4, partners=True)
    invitation = visit(client, match)
    assert invitation.selected == {"1"}
    refusal = invitation.press(client, "Join", name="Admin", seat=2)
    assert refusal.selected == {"2"}
    refusal.press(client, "Join", name="Bea")
    assert names_at(match) == ["Guest", "", "Bea", ""]


def test_names_stored_before_they_were_reserved_keep_working(client):
    user, guest = make_user("Guest"), Client()
    assert sign_in(client, "guest").url == "/accounts/profile/"
    root = signed_in(make_user("Admin", is_staff=True, is_superuser=True))
    assert root.post(url("accounts_user_change", user.pk), {"is_staff": "on"}).status_code == 302

    match = share(player_of(user), guest_of(guest, "Player 2"), target=1)
    play_to(match)
    for browser in (client, guest):
        visit(browser, match).press(browser, "Rematch")
    match.refresh_from_db()
    assert names_at(match.rematch) == ["Guest", "Player 2"]


def test_a_remembered_name_works_for_the_guest_who_played_under_it(client):
    old, stranger = share(guest_of(client, "Player 2")), Client()
    for browser in (client, stranger):
        browser.cookies["last_new_match"] = "name=Player+2"
        visit(browser, "/new/?friend").press(browser, "Start match", seat_1="open")
    started = Match.objects.exclude(id=old.id).order_by("created_at")
    assert [names_at(match)[0] for match in started] == ["Player 2", "Guest"]
