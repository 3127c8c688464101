import re

import pytest
from playwright.sync_api import expect

from game.models import Match, Round, Seat
from tests.browser.tables import PHONE
from tests.matches import play_to, start


def test_a_replay_by_buttons_keys_and_slider(new_tab):
    tab = new_tab(PHONE, reduced_motion="no-preference")
    match = start(tab.player, target=1)
    play_to(match)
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


def swap_the_secret(match):
    Match.objects.update(secret="0" * 64)


def swap_the_cut(match):
    Seat.objects.exclude(cut="").update(cut="another")


def swap_the_deck(match):
    Round.objects.update(deck=" ".join(reversed(match.rounds.first().deck.split())))


@pytest.mark.parametrize(
    ("cheat", "complaint"),
    [
        (None, None),
        (swap_the_secret, "does not fit the seal that this browser saw"),
        (swap_the_cut, "not the one that this browser sent"),
        (swap_the_deck, "the deck is not the one"),
    ],
)
def test_the_fairness_check_catches_each_way_to_cheat(tab, cheat, complaint):
    tab.page.goto("/")
    tab.page.get_by_text("Cut the deck yourself").click()
    tab.page.get_by_label("Your cut").fill("trèfle ♣")
    tab.button("Play").click()
    tab.expect_phase("your-turn")
    match = Match.objects.get()
    if cheat:
        cheat(match)
    tab.from_menu("Restart")
    tab.button("Restart match").click()
    tab.page.wait_for_url(lambda url: str(match.id) not in url)

    tab.page.goto(f"{match.get_absolute_url()}fair-deal/")
    tab.page.wait_for_selector("[data-done]")
    if cheat:
        expect(tab.page.locator("[data-verdict=failed]").first).to_contain_text(complaint)
    else:
        expect(tab.page.locator("#checks li:not([data-verdict=passed])")).to_have_count(0)
        expect(tab.page.locator("[data-verdict=passed]")).to_have_count(5)
        assert tab.violations() == []
