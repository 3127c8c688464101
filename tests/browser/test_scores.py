"""A tap on a score shows the points so far."""

from playwright.sync_api import expect

from tests.browser.tables import PHONE
from tests.conftest import DEAL
from tests.matches import guest_with, play, share, stack_deck


def so_far(tab):
    return tab.page.get_by_role("region", name="Points so far")


def test_it_opens_and_closes_without_javascript(new_tab):
    tab = new_tab(PHONE, java_script_enabled=False)
    tab.sit(deal=DEAL)
    expect(so_far(tab)).to_be_hidden()
    tab.button("Score").first.click()
    expect(so_far(tab).get_by_role("row", name="Most cards")).to_be_visible()
    tab.button("Close").click()
    expect(so_far(tab)).to_be_hidden()


def test_it_stays_open_and_true_while_the_others_play(tab):
    match = share(guest_with("host"), tab.player)
    stack_deck(match, DEAL)
    tab.sit(match)
    score = tab.page.locator(".plate--own").get_by_role("button")
    score.press("Enter")
    play(match, "capture 8S 3C 5H 8D")
    expect(so_far(tab).get_by_role("row", name="Most cards")).to_contain_text("4 cards")
    assert tab.violations() == []
    tab.page.keyboard.press("Escape")
    expect(so_far(tab)).to_be_hidden()
    expect(score).to_be_focused()


def test_closing_it_does_nothing_else(new_tab):
    tab = new_tab((390, 844), has_touch=True)
    tab.sit(deal=DEAL)
    tab.select("KD")
    trail = tab.offer("trail KD").bounding_box()
    for close in (
        lambda: tab.page.keyboard.press("Escape"),
        lambda: tab.page.touchscreen.tap(trail["x"] + 20, trail["y"] + 20),
    ):
        tab.button("Score").last.tap()
        expect(so_far(tab)).to_be_visible()
        tab.page.keyboard.press("t")
        close()
        expect(so_far(tab)).to_be_hidden()
        assert tab.selected() == {"KD"}
    tab.page.reload()
    tab.expect_ply(0)


def test_a_portrait_chosen_at_the_table_shows_at_once(tab):
    tab.sit(deal=DEAL)
    tab.page.get_by_role("link", name="Settings").click()
    tab.page.get_by_label("King of clubs").check()
    expect(tab.page.locator(".plate--own .portrait use")).to_have_attribute("href", "#king-clubs")
