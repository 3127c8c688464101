import re

from playwright.sync_api import expect

from game.models import Review
from game.services.matches.resigning import close_match
from tests.browser.tables import PHONE
from tests.conftest import DEAL
from tests.matches import play_to, start, state_of
from tests.review.reviews import abandon


def spare_the_review(match):
    """An open replay would otherwise grade the whole match."""
    Review.objects.create(seat=match.seats.first(), next_ply=match.moves.count())


def test_a_replay_by_buttons_keys_and_slider(new_tab):
    tab = new_tab(PHONE, reduced_motion="no-preference")
    match = start(tab.player, target=1)
    play_to(match)
    spare_the_review(match)
    tab.sit(match)
    tab.page.get_by_role("link", name="Replay").click()
    tab.page.get_by_role("link", name="Forward").click()
    expect(tab.page).to_have_url(re.compile("/replay/1/$"))
    tab.page.keyboard.press("ArrowRight")
    expect(tab.page).to_have_url(re.compile("/replay/2/$"))
    tab.page.get_by_role("slider").fill("30")
    expect(tab.page).to_have_url(re.compile("/replay/30/$"))
    tab.page.get_by_role("link", name="Open hands").click()
    expect(tab.page.locator(".plate__open .chip")).to_have_count(1)
    assert (tab.violations(), tab.page_overflow(), tab.misfits()) == ([], [0, 0], [])

    tab.page.get_by_role("link", name="Share").click()
    tab.button("Share by link").click()
    link = tab.page.get_by_label("Link to the replay").input_value()
    stranger = new_tab()
    stranger.page.goto(link)
    expect(stranger.page.locator("[data-card]")).to_have_count(8)


def test_quick_presses_all_count_even_across_a_deal(tab):
    match = start(tab.player)
    play_to(match, 52)
    close_match(state=state_of(match))
    spare_the_review(match)
    tab.page.goto(f"{match.get_absolute_url()}replay/46/")
    # In one go, so that no answer can arrive between the presses.
    tab.page.evaluate(
        """keys => keys.forEach(key =>
            document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true })))""",
        ["ArrowRight"] * 5 + ["ArrowLeft", "h"],
    )
    expect(tab.page).to_have_url(re.compile(r"/replay/49/\?hands=open$"))

    tab.page.get_by_role("slider").evaluate(
        """slider => [48, 47, 46].forEach(ply => {
            slider.value = ply;
            slider.dispatchEvent(new Event("change", { bubbles: true }));
        })"""
    )
    expect(tab.page).to_have_url(re.compile(r"/replay/46/\?hands=open$"))


def test_the_replay_works_out_a_review_that_was_never_opened(new_tab):
    tab = new_tab(PHONE)
    match = abandon(start(tab.player, deal=DEAL), "trail TD")
    tab.page.goto(f"{match.get_absolute_url()}replay/1/")
    expect(tab.page.locator("#grade")).to_contain_text("Better:")
    expect(tab.page.locator("#announcer")).to_contain_text("Better:")
    assert (tab.page_overflow(), tab.misfits()) == ([0, 0], [])
