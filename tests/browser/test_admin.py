from itertools import count

import pytest
from django.db import connection
from playwright.sync_api import expect

from game.engine import score_round
from game.models import MOVES_A_ROUND, Match
from tests.browser.tables import PHONE
from tests.matches import greedy, guest_with, play_to, start, state_of
from tests.users import PASSWORD, make_user


def sign_in_as_staff(tab):
    make_user("root", is_staff=True, is_superuser=True)
    tab.page.goto("/admin/")
    tab.page.fill("[name=login]", "root")
    tab.page.fill("[name=password]", PASSWORD)
    tab.button("Sign in").click()


def play_to_the_closing_moves(match):
    """Stop two moves before the end of the first round that looks like deciding the match."""
    for number in count(state_of(match).ply // MOVES_A_ROUND + 1):
        replay = play_to(match, number * MOVES_A_ROUND - 2).replay
        for _ in range(2):
            replay = replay.play(greedy(replay.view()))
        if score_round(replay.state).winner is not None:
            return


def test_from_signing_up_to_credit_to_the_admin(new_tab):
    player, staff = new_tab(), new_tab()
    player.page.goto("/accounts/signup/")
    player.page.fill("[name=username]", "Ada")
    player.page.fill("[name=password1]", PASSWORD)
    player.button("Sign up").click()
    player.page.goto("/")
    player.button("Play$").click()
    player.expect_phase("your-turn")

    match = Match.objects.get()
    while not match.is_over:
        play_to_the_closing_moves(match)
        player.page.reload()
        player.hurry()
        while player.wait_for_my_turn() == "your-turn":
            player.move_by_mouse()
        match.refresh_from_db()
    player.expect_phase("match-over")
    earned = "20" if match.winner == 0 else "10"
    player.page.goto("/accounts/profile/")
    expect(player.page.locator("[data-balance]")).to_have_attribute("data-balance", earned)

    sign_in_as_staff(staff)
    staff.page.get_by_role("link", name="Matches", exact=True).click()
    staff.page.fill("#searchbar", "ada")
    staff.page.keyboard.press("Enter")
    staff.page.wait_for_url("**/?q=ada")
    staff.page.get_by_role("link", name=str(match)).click()
    expect(staff.page.locator(".verdict")).to_have_text("The stored match agrees with its replay.")
    expect(staff.page.locator(".seat-cards [data-card]")).to_have_count(8)
    staff.page.get_by_role("link", name="Next", exact=True).click()
    expect(staff.page.locator("#staff-table-title")).to_contain_text("move 1: Ada")
    expect(staff.page.locator(".seat-cards [data-card]")).to_have_count(7)
    staff.page.get_by_role("link", name="Awards").click()
    expect(staff.page.locator("td.field-amount")).to_have_text(earned)


def test_hidden_cards_are_shown_on_request_and_hidden_again(new_tab):
    tab = new_tab(PHONE, color_scheme="dark")
    match = start(guest_with("a"))
    play_to(match, 2)
    sign_in_as_staff(tab)
    tab.page.goto(f"/admin/game/match/{match.id}/change/")
    hands = tab.page.locator(".seat-cards [data-card]")
    expect(hands).to_have_count(0)
    tab.button("Show hidden cards").click()
    expect(hands).to_have_count(6)
    assert tab.page_overflow()[0] == 0
    tab.button("Previous").click()
    expect(hands).to_have_count(7)
    tab.page.get_by_role("link", name="Hide the cards").click()
    expect(tab.page.locator(".seat-cards .back")).to_have_count(6)
    expect(hands).to_have_count(0)


def test_a_correction_shows_its_outcome_as_it_is_typed(new_tab):
    tab, user = new_tab(PHONE), make_user()
    sign_in_as_staff(tab)
    tab.page.goto(f"/admin/accounts/ledgerline/add/?user={user.pk}")
    tab.page.fill("[name=amount]", "25")
    tab.page.fill("[name=reason]", "A gift")
    expect(tab.page.locator(".balance-preview")).to_contain_text("from 0 to 25")
    tab.page.click("[name=_save]")
    expect(tab.page.locator(".messagelist")).to_contain_text("is now 25")


def test_back_and_save_does_not_pay_a_correction_twice(tab):
    user = make_user()
    sign_in_as_staff(tab)
    tab.page.goto(f"/admin/accounts/ledgerline/add/?user={user.pk}")
    tab.page.fill("[name=amount]", "5")
    tab.page.fill("[name=reason]", "A gift")
    tab.button("Save$").click()
    tab.page.wait_for_url("**/ledgerline/")
    tab.page.go_back()
    tab.button("Save$").click()
    expect(tab.page.locator(".errornote")).to_be_visible()
    assert user.balance == 5


@pytest.mark.skipif(connection.vendor != "sqlite", reason="Only SQLite is downloaded.")
def test_from_the_front_page_to_a_backup_which_leaves_no_password_behind(new_tab):
    tab = new_tab(PHONE, color_scheme="dark")
    start(guest_with("a"))
    sign_in_as_staff(tab)
    expect(tab.page.locator("[data-figure=playing-now]")).to_have_text("1")
    assert tab.page_overflow()[0] == 0
    tab.page.get_by_role("link", name="Download a backup").click()
    tab.page.get_by_label("Your password").fill(PASSWORD)
    with tab.page.expect_download() as download:
        tab.button("Download").click()
    assert download.value.path().read_bytes().startswith(b"SQLite format 3")
    expect(tab.page.get_by_label("Your password")).to_have_value("")
