from uuid import uuid4

import pytest
from django.contrib.admin.models import LogEntry

from accounts.models import User
from game import engine
from game.engine import Replay
from game.engine.cards import union
from game.engine.state import table_of
from game.models import Move, Seat
from game.services.matches.resigning import close_match
from game.services.matches.starting import OPEN
from game.services.transfers import move_guest
from tests.admin.damage import DAMAGE
from tests.admin.staff import match_url, move_url, staff_with, url
from tests.matches import guest_of, guest_with, play, play_to, share, start, state_of
from tests.pages import Page, visit
from tests.users import player_of


def state_after(match, moves):
    state = state_of(match)
    played = [move.notation for move in match.moves.all()[:moves]]
    return Replay(state.opening_of(state.rounds[0])).play_all(played).state


def cards_on(page):
    return union(map(engine.parse_card, page.values("data-card")))


def test_a_finished_match_shows_its_seats_sheet_and_moves(completed, django_assert_num_queries):
    client = staff_with("view_match")
    with django_assert_num_queries(11):
        page = visit(client, match_url(completed))
    points = completed.rounds.get().points
    assert page.values("data-verdict") == ["sound"]
    assert f"ada {points[0]} (won), Mina {points[1]}" in page.text
    assert "The computer, casual" in page.text
    assert "Most spades" in page.text
    assert page.text.count("Mina trailed") == 24
    assert completed.secret not in page.markup


def test_each_move_has_an_address_with_the_table_and_every_hand(root, completed):
    page = visit(root, move_url(completed, 1, 13))
    state = state_after(completed, 13)
    hands = page.markup.split("staff-table__stock")[0]
    assert cards_on(page) == table_of(state) | union(state.hands) | union(state.stock)
    for card in engine.write_cards(union(state.hands)):
        assert f'data-card="{card}"' in hands
    assert f'href="{move_url(completed, 1, 12)}#table">Previous' in page.markup
    assert f'href="{move_url(completed, 1, 14)}#table">Next' in page.markup


def test_next_leads_from_one_round_into_the_following(root, db):
    match = start(guest_with("token"), players=3, target=100)
    play_to(match, 50)
    page = visit(root, move_url(match, 1, 48))
    assert f'href="{move_url(match, 2, 0)}#table">Next' in page.markup
    assert "Round 2, move 2:" in visit(root, match_url(match)).text


def test_only_the_round_on_the_table_is_told_and_the_others_are_linked(root, db):
    match = start(guest_with("token"), target=100)
    play_to(match, 50)
    links = visit(root, move_url(match, 2, 2)).values("href")
    assert f"{move_url(match, 1, 0)}#table" in links
    assert f"{move_url(match, 2, 1)}#table" in links
    assert f"{move_url(match, 1, 1)}#table" not in links


def test_a_moment_that_never_was_is_not_found(root, live):
    missing = [url("game_match_change", "x"), url("game_match_move", uuid4(), 1, 0)]
    for address in [*missing, move_url(live, 1, 4), move_url(live, 0, 0), move_url(live, 2, 0)]:
        assert root.get(address).status_code == 404


def test_a_live_match_shows_only_the_table_even_at_earlier_moves(root, live):
    for moves in range(4):
        page = visit(root, move_url(live, 1, moves))
        assert cards_on(page) == table_of(state_after(live, moves))
    assert not LogEntry.objects.exists()


def test_hidden_cards_take_a_permission_of_their_own(live):
    client = staff_with("view_match", "change_match")
    assert "Show hidden cards" not in visit(client, match_url(live)).text
    assert client.post(move_url(live, 1, 3)).status_code == 403
    assert staff_with("view_hidden_cards").post(move_url(live, 1, 3)).status_code == 403


def test_each_look_at_hidden_cards_is_logged_and_shows_no_secret(live):
    client = staff_with("view_match", "view_hidden_cards")
    page = visit(client, match_url(live)).press(client, "Show hidden cards")
    state = state_after(live, 3)
    assert cards_on(page) == engine.cards.ALL_CARDS & ~union(state.piles)
    assert live.secret not in page.markup

    client.post(page.button("Previous")["formaction"].removesuffix("#table"))
    assert [(look.object_id, look.change_message) for look in LogEntry.objects.order_by("id")] == [
        (str(live.id), f"Looked at the hidden cards of round 1, after move {moves}.")
        for moves in (3, 2)
    ]


@pytest.mark.parametrize("held", ["as a user", "as a guest", "in another browser"])
def test_staff_see_no_hidden_card_of_their_own_match_until_it_is_over(root, held):
    player = player_of(User.objects.get()) if held == "as a user" else guest_of(root)
    match = share(guest_with("rival"), player)
    if held == "in another browser":
        move_guest(guest=player.guest, player=guest_with("mine"))
    assert "Show hidden cards" not in visit(root, match_url(match)).text
    refused = root.post(move_url(match, 1, 0))
    assert refused.status_code == 403
    assert "You have played in this match" in Page(refused).text
    assert cards_on(Page(refused)) == table_of(state_after(match, 0))
    assert not LogEntry.objects.exists()

    close_match(state=state_of(match))
    assert cards_on(visit(root, match_url(match))) == engine.cards.ALL_CARDS


def test_a_fault_in_a_live_match_names_no_hidden_card(root, match):
    play(match, "trail 3H")
    Move.objects.update(notation="trail QS")
    page = visit(root, match_url(match))
    assert "Round 1's deck is not the one" in page.text
    assert "Round 1, move 1 is not legal." in page.text
    for evidence in ("should be", "QS", "Q♠", "8S"):
        assert evidence not in page.text
    assert "trail QS" in page.press(root, "Show hidden cards").text


@pytest.mark.parametrize(("damage", "fault"), DAMAGE, ids=[fault for _, fault in DAMAGE])
def test_a_damaged_match_shows_its_fault(root, completed, damage, fault):
    assert visit(root, match_url(completed)).values("data-verdict") == ["sound"]
    damage()
    page = visit(root, match_url(completed))
    assert page.values("data-verdict") == ["faulty"]
    assert fault in page.text


def test_a_waiting_match_has_no_table(root, db):
    page = visit(root, match_url(start(guest_with("token"), levels=(OPEN,))))
    assert page.values("data-verdict") == ["sound"]
    assert "Open seat" in page.text
    assert cards_on(page) == 0


def test_names_and_cuts_stay_text(root, completed):
    Seat.objects.filter(number=0).update(name="<blink>", cut="<blink>")
    for address in (move_url(completed, 1, 9), url("game_match_changelist")):
        page = visit(root, address)
        assert "<blink>" in page.text
        assert "<blink>" not in page.markup


def test_staff_close_a_stuck_match_once(live):
    address = url("game_match_close", live.id)
    assert staff_with("view_match").post(address).status_code == 403
    client = staff_with("change_match")
    question, other_tab = visit(client, address), visit(client, address)
    assert not state_of(live).match.is_over

    assert "The match is closed." in question.press(client, "Close the match").text
    assert "already over" in other_tab.press(client, "Close the match").text
    assert state_of(live).match.status == "abandoned"
    assert LogEntry.objects.get().change_message == "Closed the match."


def test_staff_clear_a_guests_name_from_all_their_matches(live):
    start(guest_with("token"))
    start(guest_with("another"))
    Seat.objects.filter(number=0).update(name="Rude")
    address = url("game_match_clear_name", live.id, 0)
    assert staff_with("view_match").post(address).status_code == 403
    client = staff_with("view_match", "change_seat")
    assert client.get(address).status_code == 405
    assert client.post(url("game_match_clear_name", live.id, 1)).status_code == 404

    visit(client, match_url(live)).press(client, "Clear name")
    assert sorted(seat.name for seat in Seat.objects.filter(number=0)) == ["Guest", "Guest", "Rude"]
    assert LogEntry.objects.count() == 1
