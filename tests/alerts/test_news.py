"""Who is told of what, and when."""

import pytest

from game.engine import Rules
from game.services.matches.joining import join_match
from game.services.matches.resigning import resign
from game.services.matches.starting import Entry, Setup, start_match
from tests.alerts.push import subscribed
from tests.matches import guest_of, guest_with, over_days, play_to, share, start, state_of
from tests.pages import Page, post, visit

BOB, CY = (guest_with(name)._replace(name=name) for name in ("Bob", "Cy"))
TURN = "It is your turn in your match with Bob."


@pytest.fixture
def ann(client):
    return guest_of(client, "Ann")


@pytest.fixture
def phone(client, ann, push):
    return subscribed(client, push)


def join(match, player):
    join_match(state=state_of(match), entry=Entry(player))


def test_a_turn_is_told_with_a_link_and_no_card(ann, phone):
    match = over_days(share(BOB, ann))
    assert phone.news() == []
    play_to(match, 1)
    assert phone.news() == [{"title": "Your turn", "body": TURN, "path": match.get_absolute_url()}]
    play_to(match, 3)
    assert phone.texts() == [TURN]


def test_a_join_that_begins_the_match_is_one_alert(ann, phone):
    share(ann, BOB)
    assert phone.texts() == ["Your match with Bob has begun, and you lead."]


def test_joins_are_told_once_and_do_not_hide_the_turn(ann, phone):
    match = share(ann, BOB, players=4)
    assert phone.texts() == ["Now at your table: Bob."]
    join(match, CY)
    assert phone.texts() == []
    join(match, guest_with("d")._replace(name="Di"))
    assert phone.texts() == ["Your match with Bob, Cy and Di has begun, and you lead."]


@pytest.mark.parametrize("comes_back", [False, True])
def test_no_second_alert_until_the_player_has_come_back(client, ann, phone, comes_back):
    match = share(BOB, ann)
    play_to(match, 1)
    assert phone.texts() == [TURN]
    if comes_back:
        visit(client, match)
    state = state_of(match)
    resign(state=state, seat=state.seats[0], by=state.seats[0])
    assert phone.texts() == ["Your match with Bob is over."] * comes_back


def test_a_table_that_is_being_looked_at_is_sent_nothing(client, friend, ann, phone):
    match = share(BOB, ann)
    play_to(match, 1)
    poll = f"{match.get_absolute_url()}poll/"
    assert Page(client.get(poll)).values("data-alerted")
    assert post(friend, match, "seen").status_code == 404
    assert post(client, match, "seen").status_code == 204
    assert phone.news() == []
    assert not Page(client.get(poll)).values("data-alerted")


def test_a_poll_is_not_coming_back(client, ann, phone):
    match = share(BOB, ann)
    play_to(match, 1)
    client.get(f"{match.get_absolute_url()}poll/")
    assert phone.texts() == [TURN]


def test_the_next_person_is_told_though_the_computer_has_yet_to_be_asked(ann, phone):
    match = share(BOB, ann, levels=("casual", "open"), players=3)
    play_to(match, 1)
    assert phone.texts() == ["It is your turn in your match with Bob and Mina."]
    play_to(match, 2)
    assert phone.texts() == []


@pytest.mark.parametrize(
    ("target", "text"),
    [(21, "A round of your match with Bob is over."), (1, "Your match with Bob is over.")],
)
def test_an_end_is_told_to_whoever_did_not_play_last(friend, push, ann, phone, target, text):
    match = share(ann, guest_of(friend, "Bob"), target=target)
    play_to(match, 47)
    bobs = subscribed(friend, push)
    play_to(match, 48)
    assert (phone.texts(), bobs.texts()) == ([text], [])


def test_a_match_against_the_computer_sends_nothing(ann, phone):
    play_to(start(ann), 2)
    assert phone.news() == []


def test_an_alert_is_in_its_readers_language(spanish, push):
    ana, phone = guest_of(spanish), subscribed(spanish, push)
    match = share(BOB, ana)
    play_to(match, 1)
    assert phone.texts() == ["Te toca en tu partida con Bob."]
    spanish.post("/language/", {"language": "en"})
    play_to(match, 3)
    assert phone.texts() == [TURN]


def test_a_shared_device_is_told_of_the_turn_of_anyone_at_it(ann, phone):
    setup = Setup(Rules(players=4), ("open", "here", "open"), names=("", "Di", ""))
    match = over_days(start_match(entry=Entry(BOB), setup=setup._replace(device=3)))
    for player in (CY, ann):
        join(match, player)
    play_to(match, 2)
    assert (state_of(match).mover.name, len(phone.news())) == ("Di", 1)
