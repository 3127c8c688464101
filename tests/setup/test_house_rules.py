from dataclasses import replace

import pytest
from django.test import Client

from game.engine import Replay, Rules
from game.models import Match, Room, RuleSet
from game.pages.replay.presenters.luck import luck_of
from game.pages.rooms.forms import SeatingForm
from game.pages.setup.new_match.rules import RULE_NAMES
from game.pages.table.presenters.sheets import sheet_of
from tests.audits import faults_in
from tests.engine.tables import position
from tests.matches import guest_of, play, play_to, start, state_of
from tests.pages import HTMX, Page, post, visit
from tests.rooms.rooms import room_of, seat, undealt
from tests.users import download, sign_up

pytestmark = pytest.mark.django_db

ALL_FIVE = {"open_builds": "on", "partner_builds": "on", "cancel_sweeps": "on", "count_out": "on"}
ALL_FIVE["courts"] = "odd"
FAMILY = Rules(**dict.fromkeys(ALL_FIVE, True) | {"courts": "odd"})
QUEENS = "QS KS 2H 3H / 9C 9D 4D 5D / QH QC KH KC"
TIP = "The house rule “Courts” would allow this."


def save(client, name="Gran’s <b>"):
    return visit(client, "/new/").press(client, "Save and share", rules_name=name, **ALL_FIVE)


def test_the_form_starts_a_match_with_every_house_rule_and_explains_each(client):
    page = visit(client, "/new/")
    assert page.values("class").count("rule__picture") == len(RULE_NAMES) - 3
    page.press(client, "Start match", **ALL_FIVE)
    assert (Match.objects.get().rules, Match.objects.get().game) == (FAMILY, "classic")


def test_one_round_is_a_length_that_is_remembered_and_can_be_taken_back(client):
    visit(client, "/new/").press(client, "Start match", length="round")
    page = visit(client, "/new/")
    assert "Classic, one round" in page.text
    page.press(client, "Start match", length="match", game="spade")
    assert [match.rules.target for match in Match.objects.order_by("created_at")] == [1, 121]


def test_a_refusal_names_the_house_rule_once(client):
    match = start(guest_of(client), deal=QUEENS)
    refused = {"ply": 0, "card": "QS", "table": ["QH", "QC"], "action": "capture"}
    assert TIP not in Page(post(client, match, "move", **refused | {"table": ["KH"]})).text
    told = [TIP in Page(post(client, match, "move", **refused)).text for _ in range(2)]
    assert told == [True, False]


def test_a_game_with_one_or_three_courts_is_told_of_any_number(client):
    match = start(guest_of(client), deal=QUEENS, courts="odd")
    preview = visit(client, match).preview(client, card="QS", table=["QH", "QC"])
    assert "“Courts: Any number” would allow this" in Page(preview).text


def test_a_preview_names_it_for_one_turn(client):
    match = start(guest_of(client), deal=QUEENS)
    for _ in range(2):
        assert TIP in Page(visit(client, match).preview(client, card="QS", table=["QH", "QC"])).text
    play(match, "trail 2H", "trail 9C")
    assert TIP not in Page(visit(client, match).preview(client, card="KS", table=["KH", "KC"])).text


def test_an_open_build_is_offered_previewed_and_told(client):
    deal = "TS 2H KS QS / 6C 4H 9C 9D / 2C 4D KH QH"
    match = start(guest_of(client), deal=deal, open_builds=True)
    play(match, "capture KS KH", "build 6 4H 2C")
    page = visit(client, match)
    assert "capture TS 2C 4H 4D" in page.offers
    assert "Capture 4♥+4♦+2♣" in Page(page.preview(client, card="TS", table=["2C 4H", "4D"])).text
    play(match, "capture TS 2C 4H 4D")
    assert "took 4♥+4♦+2♣ with 10♠" in visit(client, match).text


def test_a_counted_out_match_ends_in_mid_round_and_every_page_follows(client, admin_client):
    deal = "AS 2H KS QS / 6C 4H 9C 9D / AH 4D KH QH"
    match = start(guest_of(client), deal=deal, count_out=True, target=2)
    play(match, "trail 2H", "trail 9C", "capture AS AH")
    url = match.get_absolute_url()
    result = visit(client, match)
    assert "You win" in result.text
    assert ("playing to 220" in result.text, result.text.count("was counted out")) == (True, 1)
    assert "took A♥ with A♠" in result.text
    client.post(f"{url}review/work/", headers=HTMX)
    for page in ("review/", "replay/3/", "scores/", "fair-deal/"):
        visit(client, url + page)
    assert "You win. The match was counted out." in visit(client, f"{url}replay/3/").text
    assert client.get(f"{url}record.json").json()["rounds"][0]["points"] == [2, 0]
    (stacked,) = faults_in(match)
    assert "deck is not the one" in stacked.summary
    assert "counting out" in visit(admin_client, f"/admin/game/match/{match.id}/change/").text


def test_a_whole_match_under_every_house_rule_verifies(client):
    match = start(guest_of(client), **FAMILY.as_dict() | {"players": 4, "partners": True})
    play_to(match)
    assert state_of(match).match.winner is not None
    assert faults_in(match) == []


def test_rules_are_saved_once_shared_by_link_and_deleted_only_by_their_owner(client):
    saved, friend = save(client), Client()
    assert (save(client).path, "<b>" in saved.text, "’s <b>" in saved.markup) == (
        saved.path,
        True,
        False,
    )
    assert "Courts: One or three" in saved.text
    assert saved.path in visit(client, "/new/").values("href")
    visit(friend, f"{saved.path}play/").press(friend, "Start match")
    assert Match.objects.get().rules == FAMILY
    copied = visit(friend, saved.path).press(friend, "Save a copy")
    friend.post(f"{saved.path}delete/")
    assert RuleSet.objects.count() == 2
    visit(client, f"{saved.path}delete/").press(client, "Delete")
    assert "may have been deleted" in Page(friend.get(saved.path)).text
    visit(friend, copied.path)


def test_saving_without_a_name_loses_nothing(client):
    page = save(client, name="")
    assert "Give the rules a name" in page.text
    assert [one["name"] for one in page.elements if "autofocus" in one] == ["rules_name"]
    page.press(client, "Start match")
    assert Match.objects.get().rules == FAMILY


def test_saved_rules_become_a_rooms_usual_game_for_its_host_only(client):
    other = Client()
    room, saved = room_of(client, other), save(client)
    assert other.post(f"{saved.path}rooms/{room.id}/").status_code == 409
    page = saved.press(client, "Make it the usual game")
    assert {"tag": "option", "value": "usual", "selected": None} in page.elements
    visit(client, f"{saved.path}delete/").press(client, "Delete")
    seat(client, Room.objects.get(), "usual", length="match")
    assert undealt(room)[0].rules == FAMILY


def test_saved_rules_follow_a_guest_into_an_account_and_its_download(client):
    save(client, name="Ours")
    sign_up(client)
    (data,) = download(client)["rule_sets"]
    assert (data["name"], data["settings"]) == ("Ours", FAMILY.as_dict())


def test_one_round_outlasts_a_change_of_game_but_not_a_typed_target(client):
    visit(client, "/new/").press(client, "Start match", length="round")
    visit(client, "/new/").press(client, "Start match", game="spade")
    visit(client, "/new/").press(client, "Start match", target="15")
    assert [match.rules.target for match in Match.objects.order_by("created_at")] == [1, 1, 15]


def test_one_round_is_not_ended_by_counting_out_its_first_point(client):
    for change in ({"count_out": "on"}, {"length": "round"}, {"length": "match"}):
        visit(client, "/new/").press(client, "Start match", **change)
    counted = Rules(count_out=True)
    played = [match.rules for match in Match.objects.order_by("created_at")]
    assert played == [counted, Rules(target=1), counted]


def test_a_typed_target_of_one_is_one_whole_round(client):
    visit(client, "/new/").press(client, "Start match", target="1", count_out="on")
    client.post("/new/", {"game": "classic", "target": 1, "count_out": "on"})
    stored = start(guest_of(client), target=1, count_out=True)
    post(client, stored, "restart")
    assert [match.rules for match in Match.objects.exclude(id=stored.id)] == [Rules(target=1)] * 3


def test_counting_out_outlasts_the_first_digit_of_a_typed_target(client):
    page = Page(
        client.post("/new/", {"game": "classic", "target": 1, "count_out": "on", "cut": "|"})
    )
    assert "Classic, one round" in page.text
    page.press(client, "Start match", target="15", cut="")
    assert Match.objects.get().rules == Rules(target=15, count_out=True)


def test_one_round_of_a_rooms_usual_game_is_played_to_its_end(client):
    room = room_of(client, Client())
    save(client).press(client, "Make it the usual game")
    seat(client, Room.objects.get(), "usual", length="round")
    assert undealt(room)[0].rules == replace(FAMILY, target=1, count_out=False)
    assert SeatingForm(room=Room.objects.get()).initial["game"] == "usual"


def test_enter_saves_rules_that_have_a_name_and_otherwise_starts_the_match(client):
    for name, counts in [("Ours", (1, 0)), ("", (1, 1))]:
        page = visit(client, "/new/")
        enter = page.button("Start match") | {"name": "enter"}
        page.press(client, enter, rules_name=name)
        assert (RuleSet.objects.count(), Match.objects.count()) == counts


def test_saving_one_set_too_many_loses_nothing(client, monkeypatch):
    monkeypatch.setattr("game.services.rooms.rule_sets.MOST_SAVED", 0)
    page = save(client)
    assert "Delete one to save another" in page.text
    page.press(client, "Start match")
    assert Match.objects.get().rules == FAMILY


def test_the_log_tells_which_cards_helped_to_raise_an_open_build(client):
    deal = "TS 2H KS QS / 6C 4H 9C 9D / 2C 2D KH QH"
    match = start(guest_of(client), deal=deal, open_builds=True)
    play(match, "capture KS KH", "build 6 4H 2C", "build 10 2H 2C 2D 4H")
    assert "raised 6 to 10 with 2♥, using 2♦" in visit(client, match).text


def test_the_sheet_shows_the_sweeps_that_cancelled():
    state = position("5H /", "5C", sweeps=[2, 1], rules={"cancel_sweeps": True})
    sheet = sheet_of(Replay(state).play_all(["capture 5H 5C"]), 1, ["Ann", "Bo"])
    assert sheet.rows[-1].cells == ((2, 3, "3 sweeps", ()), (0, 1, "1 sweep", ()))


def test_luck_leaves_out_cards_that_counting_out_kept_in_the_stock(client):
    deal = "AS 2H KS QS / 6C 4H 9C 9D / AH 4D KH QH"
    match = start(guest_of(client), deal=deal, count_out=True, target=2)
    play(match, "capture AS AH")
    aces, *others = luck_of([state_of(match).seats[0]]).shares
    assert [share.dealt for share in (aces, *others)] == [1, 0, 0]
    assert aces.expected == pytest.approx(4 * 4 / 52)
