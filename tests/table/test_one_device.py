"""People who take turns at one device."""

import pytest
from django.test import Client

from accounts.profile.services import delete_account
from game import engine
from game.games import games
from game.models import Match, Mistake, Review
from tests.audits import verify
from tests.matches import greedy, let_pass, play_to, state_of, trailing, won_by
from tests.pages import HTMX, Page, post, visit
from tests.table.test_privacy import assert_blind, fixed_seal, looks  # noqa: F401
from tests.users import signed_in

pytestmark = pytest.mark.django_db

FOUR = {"game": "partnership", "seat_2": "open", "seat_3": "casual"}


def start_here(client, **fields):
    usual = {"game": "classic", "length": "round", "name": "Ada", "seat_1": "here", "name_1": "Bea"}
    return Match.objects.get(id=client.post("/new/", usual | fields).url.split("/")[2])


def hands_on(page, match):
    """The seats of which the page has a card."""
    hands = [set(engine.write_cards(hand)) for hand in state_of(match).replay.state.hands]
    return [number for number, hand in enumerate(hands) if hand & set(page.values("data-card"))]


def take_turn(client, page, match):
    assert (page.phase, hands_on(page, match)) == ("handover", [])
    state = state_of(match)
    assert f"{state.mover.name}’s turn" in page.text
    page = page.press(client, "Show my cards")
    assert (page.phase, hands_on(page, match)) == ("your-turn", [state.mover.number])
    move = greedy(state.replay.view())
    card, table = engine.write_card(move.card), engine.write_cards(move.taken)
    return page.press(client, move.kind.title(), card=card, table=table)


def test_a_round_with_the_computer_and_no_script(client):
    match = start_here(client, game="three-handed", seat_2="beginner")
    page = visit(client, match)
    while page.phase in ("handover", "waiting"):
        assert hands_on(page, match) == []
        page = (
            page.press(client, "Continue")
            if page.phase == "waiting"
            else take_turn(client, page, match)
        )
    assert (state_of(match).ply, "You win" in page.text) == (48, False)
    verify()


@pytest.mark.parametrize("game", games())
def test_every_game_can_be_played_here(client, game):
    match = start_here(client, game=game, seat_2="here", seat_3="here")
    page = take_turn(client, visit(client, match), match)
    assert "Bea’s turn" in page.text
    assert [str(seat) for seat in match.seats.all()] == ["Ada", "Bea", "Player 3", "Player 4"][
        : match.rules.players
    ]


@pytest.mark.usefixtures("fixed_seal")
@pytest.mark.parametrize("has_asked", [False, True])
@pytest.mark.parametrize("ply", [0, 1, 8])
def test_nothing_but_its_owners_own_request_tells_of_a_hand(client, ply, has_asked):
    match = start_here(client)
    state = play_to(match, ply, choose=trailing)
    hands = state.replay.state.hands
    held = {"card": engine.write_cards(state.replay.view().hand)[0], "action": "capture"}
    if has_asked:
        post(client, match, "show", ply=ply)

    def ask():
        plies = {"stale": ply - 1, "early": ply + 1} | ({} if has_asked else {"now": ply})
        return looks(client, match) | {
            f"{when} {name}": post(client, match, name, ply=at, **held)
            for when, at in plies.items()
            for name in ("move", "hint", "computer", "show")
            if (when, name) != ("now", "show")
        }

    hidden = state.replay.view().unseen | hands[0] | hands[1]
    assert_blind(match, 0, hidden, ask, {"page": 200, "poll": 200, "stale show": 200})


def test_a_hint_or_a_refusal_keeps_the_hand_that_was_asked_for(client):
    match = start_here(client)
    play_to(match, 1)
    response = client.post(f"{match.get_absolute_url()}show/", {"ply": 1})
    assert "no-store" in response["Cache-Control"]
    for button in ("Hint", "Capture"):
        assert hands_on(Page(response).press(client, button), match) == [1]
    assert [seat.hints_used for seat in match.seats.all()] == [0, 1]
    assert post(client, match, "undo", ply=1).status_code == 409


def test_the_next_round_and_a_rematch_keep_everyone(client):
    match = start_here(client, length="match", target=30)
    play_to(match, 48)
    assert visit(client, match).press(client, "Next round").phase == "handover"
    play_to(match, choose=won_by(1))
    result = visit(client, match)
    assert "Bea wins" in result.text
    again = result.press(client, "Rematch")
    assert "Ada’s turn" in again.text
    assert "Series 0–1" in again.text


def test_partners_change_with_their_names(client):
    match = start_here(client, game="partnership", seat_2="here", name_2="Cy", seat_3="casual")
    play_to(match)
    post(client, match, "rematch", rotate="on")
    seats = state_of(state_of(match).match.rematch).seats
    assert [(seat.name, seat.shares_with) for seat in seats] == [
        ("Ada", None),
        ("Mina", None),
        ("Bea", 0),
        ("Cy", 0),
    ]


def test_it_earns_only_what_completing_does_and_is_never_rated(user):
    client = signed_in(user)
    refused = client.post("/new/", {"game": "classic", "seat_1": "here", "rated": "on"})
    assert "can’t be rated" in Page(refused).text
    match = start_here(client, length="match")
    play_to(match, choose=won_by(0))
    assert (match.winner, user.ledger.get().amount) == (0, 10)
    left = start_here(client, game="partnership", length="match", seat_2="here")
    play_to(left, 49)
    post(client, left, "drop")
    verify()


def test_a_name_is_checked_only_for_someone_here_and_namesakes_are_numbered(client):
    fields = {"game": "classic", "seat_1": "here", "name_1": "Mina"}
    assert "the site uses" in Page(client.post("/new/", fields)).text
    assert client.post("/new/", fields | {"seat_1": "casual"}).status_code == 302
    assert [seat.name for seat in start_here(client, name_1=" ada ").seats.all()] == [
        "Ada",
        "ada 2",
    ]


def test_everyone_here_has_a_review_and_only_the_host_keeps_mistakes(client):
    match = start_here(client)
    play_to(match, 6, choose=trailing)
    post(client, match, "drop")
    page = visit(client, f"{match.get_absolute_url()}review/?seat=1").press(
        client, "Start the review"
    )
    assert Review.objects.get().seat.name == "Bea"
    assert "Bea’s review" in page.text
    retry = next(href for href in page.values("href") if "/analysis/" in href)
    assert any("review/?seat=1" in href for href in visit(client, retry).values("href"))
    assert not Mistake.objects.exists()
    assert "Bea" in visit(client, f"{match.get_absolute_url()}replay/2/").text


def test_an_invited_friend_plays_from_their_own_device(client, friend):
    match = start_here(client, **FOUR)
    post(friend, match, "join", name="Cy")
    assert "Ada and Bea take turns at one device" in visit(friend, match).text
    page = take_turn(client, visit(client, match), match)
    assert hands_on(Page(post(friend, match, "show", ply=1)), match) == [2]
    let_pass(match, minutes=6)
    assert "seems to be away" not in visit(client, match).text
    visit(friend, match).press(friend, "Let the computer play")
    assert [seat.has_stand_in for seat in match.seats.all()] == [True, True, False, False]
    page = visit(client, match).press(client, "Take my seat back")
    assert "Waiting for Cy" in take_turn(client, page, match).text

    play_to(match)
    for one in (friend, client):
        post(one, match, "rematch")
    again = state_of(match).match.rematch
    play_to(again, 1)
    assert hands_on(Page(post(client, again, "show", ply=1)), again) == [1]
    assert hands_on(Page(friend.get(again.get_absolute_url(), headers=HTMX)), again) == [2]
    verify()


def test_a_deleted_account_takes_the_names_of_those_at_its_device(user):
    alone, shared = start_here(signed_in(user)), start_here(signed_in(user), **FOUR)
    post(Client(), shared, "join", name="Cy")
    delete_account(user=user)
    assert not Match.objects.filter(id=alone.id).exists()
    assert list(shared.seats.values_list("name", "has_stand_in"))[:3] == [
        ("", True),
        ("", True),
        ("Cy", False),
    ]


def test_a_friends_phrase_leaves_a_hand_on_the_page_that_is_showing_it(client, friend):
    match = start_here(client, game="three-handed", seat_2="open")
    post(friend, match, "join", name="Cy")
    covered = visit(client, match)
    shown = covered.press(client, "Show my cards")
    post(friend, match, "say", phrase="hello")

    def poll(browser, page):
        return Page(browser.get(page.values("data-poll")[0], headers=HTMX))

    assert "Hello" in poll(client, shown).text
    polls = [poll(client, shown), poll(client, covered), poll(friend, shown)]
    assert [hands_on(page, match) for page in polls] == [[0], [], [2]]
    play_to(match, 1)
    post(client, match, "show", ply=1)
    assert hands_on(poll(client, shown), match) == []
