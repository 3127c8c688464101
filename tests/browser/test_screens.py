"""Every state of the table fits every screen, at any text size."""

from pprint import pformat

import pytest
from playwright.sync_api import expect

from game import mina
from tests.browser.tables import PHONE, resize, set_font
from tests.browser.test_replay import spare_the_review
from tests.conftest import DEAL
from tests.matches import guest_with, play, play_to, share, stack_deck, start
from tests.review.reviews import TRAILS, abandon

SCREENS = [(320, 568), PHONE, (390, 844), (667, 340), (844, 390), (1024, 768), (1440, 900)]
# These are too small for four seats, so the page scrolls a little.
TINY = [(320, 568), (667, 340)]
NAMES = ["Wolfeschlegelsteinhausenberger", "Maria del Carmen Fernandez", "Bo"]


def casual(view):
    return mina.choose(view, "casual", seed=1)


def with_builds(tab):
    match = tab.sit(deal="8S 3H AH TD / 9C 2H 4D QS / 5H 7C 8D 2S")
    play(match, "build 8 3H 5H 8D", "build 9 2H 7C")
    tab.page.reload()
    tab.select("AH")


def partnership(tab):
    match = start(tab.player, deal=DEAL, players=4, partners=True)
    play_to(match, 32, choose=casual)
    tab.sit(match)


def long_names(tab):
    others = [guest_with(name)._replace(name=name) for name in NAMES]
    match = share(tab.player, *others, players=4)
    stack_deck(match, DEAL)
    play_to(match, 28, choose=casual)
    tab.sit(match)


def four_handed_sheet(tab):
    match = start(tab.player, deal=DEAL, players=4)
    play_to(match, 48, choose=casual)
    tab.sit(match)


def result(tab):
    match = start(tab.player, deal=DEAL, target=1)
    play_to(match)
    tab.sit(match)


def replay(tab):
    match = start(tab.player, deal=DEAL, players=4, target=1)
    play_to(match)
    spare_the_review(match)
    tab.page.goto(f"{match.get_absolute_url()}replay/9/?hands=open")


def explanation(tab):
    match = abandon(start(tab.player, deal=DEAL), *TRAILS[:3])
    tab.page.goto(f"{match.get_absolute_url()}review/")
    expect(tab.page.locator("#review-status")).to_have_text("The review is ready.")
    tab.page.goto(f"{match.get_absolute_url()}analysis/0/")


def card_widths(tab):
    """Of a table card, and of a hand card."""
    cards = (tab.page.locator(f"{zone} .card").first for zone in (".loose", ".hand"))
    return [round(card.bounding_box()["width"]) for card in cards]


@pytest.mark.parametrize(
    "state", [with_builds, partnership, long_names, four_handed_sheet, result, replay, explanation]
)
def test_nothing_is_cut_off_or_overlaps(tab, state):
    state(tab)
    faults = {}
    for font in (16, 32):
        set_font(tab, font)
        for size in SCREENS:
            resize(tab, size)
            may_scroll = font > 16 or size in TINY
            scrolls = ["scrolls"] * (not may_scroll and tab.page_overflow() != [0, 0])
            faults[font, size] = tab.misfits() + scrolls
    assert not (found := {where: some for where, some in faults.items() if some}), pformat(found)


def test_a_score_sheet_is_in_view_down_to_its_total(new_tab):
    tab = new_tab(PHONE)
    four_handed_sheet(tab)
    expect(tab.page.get_by_role("row", name="Total")).to_be_in_viewport(ratio=0.99)


def test_cards_are_large_and_larger_text_never_shrinks_them(tab):
    tab.sit(deal=DEAL)
    resize(tab, (390, 844))
    assert min(card_widths(tab)) >= 72
    for size in SCREENS:
        resize(tab, size)
        set_font(tab, 16)
        usual = card_widths(tab)
        for font in (18, 24, 32):
            set_font(tab, font)
            assert all(map(int.__ge__, card_widths(tab), usual)), (size, font)


def test_big_cards_are_bigger(tab):
    tab.sit(deal=DEAL)
    tab.page.get_by_role("link", name="Settings").click()
    setting = tab.page.get_by_role("radiogroup", name="Big cards")
    for size in (PHONE, (390, 844), (1440, 900)):
        resize(tab, size)
        setting.get_by_label("Off").check()
        usual = card_widths(tab)
        setting.get_by_label("On").check()
        ratios = [big / small for big, small in zip(card_widths(tab), usual, strict=True)]
        assert min(ratios) > 1.1, size
        assert tab.misfits() == []


@pytest.mark.parametrize("size", [PHONE, (390, 844)])
def test_cards_hold_their_places_on_a_phone(new_tab, size):
    tab = new_tab(size)
    tab.prefer(explain="off")
    match = tab.sit(deal=DEAL)
    before = tab.card("JC").bounding_box()
    for moves in (["trail KD", "trail QS"], ["capture 8S 3C 5H 8D", "trail 9C"]):
        play(match, *moves)
        tab.page.reload()
        assert tab.card("JC").bounding_box() == pytest.approx(before, abs=1)


def test_forced_dark_mode_leaves_the_light_theme_alone(new_tab):
    tab = new_tab(color_scheme="dark")
    tab.prefer(theme="light")
    tab.sit(deal=DEAL)
    before = tab.page.locator(".hand").screenshot()
    tab.context.new_cdp_session(tab.page).send(
        "Emulation.setAutoDarkModeOverride", {"enabled": True}
    )
    assert tab.page.locator(".hand").screenshot() == before
