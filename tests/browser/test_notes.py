"""The notes that explain the game, in a browser."""

from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from tests.matches import guest_with, over_days, play_to, share, trailing


def press_play(tab):
    page = tab.page
    page.goto("/")
    page.get_by_role("button", name="Play", exact=True).click()
    expect(page.locator(".coach")).to_have_attribute("data-coach", "goal")
    page.wait_for_load_state()
    return page


@pytest.mark.parametrize("locale", ["en-US", "es-MX"])
def test_the_goal_takes_three_lines_on_a_phone(new_tab, locale):
    page = new_tab((360, 640), locale=locale).page
    page.goto("/new/")
    page.locator(".start button").click()
    text = page.locator("[data-coach=goal] .coach__text")
    lines = text.evaluate("p => p.offsetHeight / parseFloat(getComputedStyle(p).lineHeight)")
    assert round(lines) <= 3


def test_a_note_stays_while_mina_thinks_and_the_next_is_read_out(new_tab):
    page = press_play(new_tab((360, 640)))
    page.route("**/continue/", lambda route: None)
    page.locator(".hand label").first.click()
    with page.expect_request("**/continue/"):
        page.locator("[data-offer^=trail]").click()
    expect(page.locator("#table")).to_have_attribute("data-phase", "waiting")
    expect(page.locator(".coach")).to_have_attribute("data-coach", "goal")

    page.unroute("**/continue/")
    expect(page.locator("#table")).to_have_attribute("data-phase", "your-turn")
    expect(page.locator(".coach")).not_to_have_attribute("data-coach", "goal")
    rule = page.locator(".coach__text").evaluate("text => text.lastChild.data.trim()")
    expect(page.locator("#announcer")).to_contain_text(rule)


def test_a_note_turns_the_notes_off_where_it_stands(new_tab):
    page = press_play(new_tab((360, 640)))
    page.get_by_role("button", name="Stop explaining").click()
    expect(page.locator(".coach")).to_have_count(0)
    expect(page.locator("#table")).to_have_attribute("data-phase", "your-turn")
    page.reload()
    expect(page.locator(".coach")).to_have_count(0)


@pytest.mark.parametrize("players", [3, 4])
def test_a_note_and_the_missed_moves_of_a_slow_table_fit_a_phone(new_tab, players):
    tab = new_tab((360, 640))
    match = over_days(share(tab.player, *map(guest_with, "bcd"[: players - 1]), players=players))
    play_to(match, players, choose=trailing)
    match.moves.update(played_at=timezone.now() - timedelta(hours=5))
    tab.sit(match)
    expect(tab.page.locator(".coach")).to_be_visible()
    expect(tab.page.locator(".recent li:visible")).to_have_count(players)
    assert (tab.page_overflow(), tab.misfits()) == ([0, 0], [])
