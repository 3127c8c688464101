import pytest
from django.test import Client

from game.engine import Rules
from game.models import RuleSet
from game.services.rooms.rule_sets import save_rules
from tests.matches import guest_of, guest_with
from tests.pages import visit
from tests.users import player_of, sign_in

pytestmark = pytest.mark.django_db


def save(client, name="Ours", **chosen):
    return visit(client, "/new/").press(client, "Save and share", rules_name=name, **chosen)


def names():
    return sorted(RuleSet.objects.values_list("name", flat=True))


@pytest.mark.parametrize(
    "seats", [("expert", "beginner", "strong"), ("expert", "open", "beginner")]
)
def test_saving_keeps_the_seats(client, seats):
    saved = save(client, game="partnership", seat_1=seats[0], seat_2=seats[1], seat_3=seats[2])
    (play,) = (url for url in saved.values("href") if f"{saved.path}play/" in url)
    chosen = [one["value"] for one in visit(client, play).elements if "selected" in one]
    assert tuple(chosen[:3]) == seats
    assert saved.values("data-link") == [f"http://testserver{saved.path}"]


def test_other_rules_cannot_take_a_name(client):
    save(client)
    page = save(client, "OURS", game="royal")
    assert "You already have other rules called “Ours”" in page.text
    page.press(client, "Save and share", rules_name="Royal")
    assert (names(), RuleSet.objects.get(name="Royal").rules.royal) == (["Ours", "Royal"], True)


def test_a_copy_is_numbered_once(client):
    name = "x" * 40
    theirs = save_rules(player=guest_with("b"), name=name, rules=Rules(royal=True))
    save(client, name)
    for _ in range(2):
        visit(client, theirs).press(client, "Save a copy")
    assert names() == [f"{name[:38]} 2", name, name]


def test_signing_in_numbers_a_guests_set_whose_name_the_account_has(client, user):
    save_rules(player=player_of(user), name="Ours", rules=Rules())
    brought = save_rules(player=guest_of(client), name="Ours", rules=Rules(royal=True))
    sign_in(client)
    assert user.rule_sets.get(name="Ours 2") == brought


def test_signing_in_does_not_repeat_a_set_that_the_account_has(client, user):
    kept = save_rules(player=player_of(user), name="Ours", rules=Rules(royal=True))
    twin = save_rules(player=guest_of(client), name="ours", rules=Rules(royal=True))
    sign_in(client)
    assert list(user.rule_sets.all()) == [kept]
    assert client.get(twin.get_absolute_url()).status_code == 200


def test_delete_asks_the_owner_first(client):
    saved = save(client)
    (delete,) = (url for url in saved.values("href") if url.endswith("/delete/"))
    assert visit(Client(), delete).path == saved.path
    question = visit(client, delete)
    assert ("Delete these rules?" in question.text, names()) == (True, ["Ours"])
    question.press(client, "Delete")
    assert names() == []


@pytest.mark.parametrize("order", [1, -1])
def test_one_round_and_counting_out_both_stay_chosen_and_the_summary_tells(client, order):
    page = visit(client, "/new/")
    for change in [{"length": "round"}, {"count_out": "on"}][::order]:
        # A refused cut draws the form again.
        page = page.press(client, "Start match", cut="|", **change)
    checked = {one["name"]: one["value"] for one in page.elements if "checked" in one}
    assert (checked["length"], checked["count_out"]) == ("round", "on")
    assert "so Counting out won’t apply" in page.text
