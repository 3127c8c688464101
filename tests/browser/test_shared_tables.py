from playwright.sync_api import expect

from game.models import Match
from game.services.matches.resigning import resign
from tests.browser.tables import PHONE
from tests.conftest import DEAL
from tests.matches import let_pass, play_to, share, stack_deck, state_of


def test_two_browsers_meet_by_link_play_and_rematch(new_tab):
    ann, bob = new_tab(permissions=["clipboard-read", "clipboard-write"]), new_tab(PHONE)
    ann.page.goto("/friends/")
    ann.page.get_by_role("link", name="Invite a friend").click()
    ann.page.get_by_label("Your name").fill("Ann")
    ann.page.get_by_text("House rules").click()
    ann.page.get_by_label("Points to win").fill("1")
    assert ann.violations() == []
    ann.button("Start match").click()
    ann.button("Copy").click()
    expect(ann.button("Copied")).to_be_visible()
    assert ann.violations() == []

    bob.page.goto(ann.page.evaluate("() => navigator.clipboard.readText()"))
    expect(bob.page.locator("h1")).to_have_text("Ann invites you to play Cassino")
    bob.page.get_by_label("Your name").fill("Bob")
    assert bob.violations() == []
    bob.button("Join").click()

    for tab in (ann, bob) * 2:
        tab.expect_phase("your-turn")
        expect(tab.page).to_have_title("Your turn · Cassino")
        tab.move_by_mouse()
    match = Match.objects.get()
    assert not match.seats.filter(cut_by_server=True).exists()

    play_to(match)
    bob.button("Rematch").click()
    expect(ann.page.locator(".sheet")).to_contain_text("Bob offers a rematch")
    ann.button("Rematch").click()
    bob.expect_ply(0)
    ann.expect_phase("your-turn")
    assert ann.page.url == bob.page.url


def test_two_people_and_two_computers_play_a_partnership_round(new_tab):
    tabs = {0: new_tab(PHONE), 2: new_tab(PHONE)}
    levels = ("casual", "open", "beginner")
    match = share(tabs[0].player, tabs[2].player, levels=levels, players=4, partners=True)
    stack_deck(match, DEAL)
    for tab in tabs.values():
        tab.sit(match)
        tab.hurry()

    for seat in (0, 2) * 12:
        tabs[seat].expect_phase("your-turn")
        assert (tabs[seat].page_overflow(), tabs[seat].misfits()) == ([0, 0], [])
        tabs[seat].move_by_mouse()
    tabs[0].button("Next round").click()
    tabs[0].wait_for_ply(49)
    tabs[2].expect_phase("round-over")
    tabs[2].button("Next round").click()
    tabs[2].expect_phase("your-turn")
    assert state_of(match).ply == 49


def test_the_question_about_ending_closes_when_it_no_longer_holds(new_tab):
    ann, bob = new_tab(PHONE), new_tab(PHONE)
    match = share(ann.player, bob.player)
    let_pass(match, minutes=5)
    bob.sit(match)
    bob.button("End it").click()
    expect(bob.button("End the match")).to_be_visible()
    assert bob.violations() == []
    play_to(match, 9)
    expect(bob.page.locator("dialog[open]")).to_have_count(0)

    bob.from_menu("Leave")
    expect(bob.page.locator("dialog[open]")).to_contain_text("counts as a loss for you")
    state = state_of(match)
    resign(state=state, seat=state.seats[0], by=state.seats[0])
    expect(bob.page.locator("dialog[open]")).to_have_count(0)
    expect(bob.page.get_by_role("heading", name="You win")).to_be_visible()


def test_the_offer_to_play_on_appears_when_the_idle_time_is_up(new_tab):
    ann, bob = new_tab(PHONE), new_tab(PHONE)
    match = share(ann.player, bob.player)
    let_pass(match, minutes=4, seconds=58)
    bob.sit(match)
    bob.button("Let the computer play").click()
    bob.expect_phase("your-turn")
    ann.sit(match)
    assert ann.violations() == []
    ann.button("Take my seat back").click()
    expect(ann.page.locator(".absence")).to_have_count(0)
