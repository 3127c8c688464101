"""Where things lie on the table, and that nothing lies on a card."""

import pytest
from playwright.sync_api import expect

from game.models import Match
from game.models.matches import STRANGERS_LIMIT
from tests.browser.tables import PHONE, resize
from tests.browser.test_screens import SCREENS
from tests.conftest import DEAL
from tests.matches import guest_with, play, share, stack_deck, start

SIX_OFFERS = "2S 9H 8S TD / 9C 2H 4D QS / 7H 8D 6C 2C"
BUILDING = "8S 3H AH TD / 9C 2H 4D QS / 5H 7C 8D 2S"
TABLET, DESKTOP = (820, 1180), (1440, 900)


def boxes(tab, selector):
    return tab.page.eval_on_selector_all(
        selector, "all => all.map(each => each.getBoundingClientRect().toJSON())"
    )


def cards_under(tab, selector):
    return [
        card
        for cover in boxes(tab, selector)
        for card in boxes(tab, "[data-card] .card")
        if min(cover["right"], card["right"]) > max(cover["left"], card["left"])
        and min(cover["bottom"], card["bottom"]) > max(cover["top"], card["top"])
    ]


@pytest.mark.parametrize(
    ("size", "big"), [(PHONE, "off"), ((720, 340), "off"), ((375, 553), "on"), (DESKTOP, "off")]
)
def test_each_of_six_offers_can_be_read_and_hit(new_tab, size, big):
    tab = new_tab(size)
    tab.prefer(big=big)
    match = tab.sit(deal=SIX_OFFERS)
    tab.select("2S")
    offers = boxes(tab, "[data-offer]")
    assert (len(offers), tab.misfits()) == (6, [])
    assert min(offer["width"] for offer in offers) >= 56
    for offer in tab.page.locator("[data-offer]").all():
        expect(offer).to_be_in_viewport(ratio=0.99)
    tab.button("Clear Selection").click()
    expect(tab.page.locator(".plate--own")).to_be_visible()
    tab.select("2S")
    tab.button("Trail").click()
    tab.wait_for_ply(1)
    assert match.moves.first().notation == "trail 2S"


@pytest.mark.parametrize("size", [TABLET, DESKTOP])
def test_on_a_large_screen_the_cards_stay_in_the_middle(new_tab, size):
    tab = new_tab(size)
    match = start(tab.player, deal=DEAL)
    play(match, "capture 8S 3C 5H 8D", "trail 9C")
    tab.sit(match)
    cards = boxes(tab, ".loose .card")
    middle = (min(card["left"] for card in cards) + max(card["right"] for card in cards)) / 2
    assert middle == pytest.approx(size[0] / 2, abs=1)


def test_a_long_hint_covers_no_card(new_tab):
    tab = new_tab(PHONE)
    tab.sit(deal=DEAL)
    tab.button("Hint").click()
    hint = tab.page.locator(".prompt__text--hint")
    for words in (24, 32):
        hint.evaluate("(hint, words) => hint.textContent = 'word '.repeat(words)", words)
        assert (cards_under(tab, ".prompt__text"), tab.page_overflow()) == ([], [0, 0])


@pytest.mark.parametrize("moves", [(), ("trail TD", "trail QS"), ("trail TD", "build 9 2H 7C")])
def test_a_note_covers_no_card_and_needs_no_scrolling(tab, moves):
    match = start(tab.player, deal=BUILDING)
    play(match, *moves)
    tab.sit(match)
    for size in (PHONE, (390, 844), (720, 340), TABLET, (1024, 768), DESKTOP):
        resize(tab, size)
        expect(tab.page.locator(".coach")).to_be_in_viewport(ratio=0.99)
        assert (tab.misfits(), tab.page_overflow()) == ([], [0, 0]), size


@pytest.mark.parametrize("size", [(390, 844), DESKTOP])
def test_where_there_is_room_a_note_moves_no_card(new_tab, size):
    tab = new_tab(size)
    tab.sit(deal=DEAL)
    before = [card["y"] for card in boxes(tab, "[data-card]")]
    tab.page.locator(".coach").evaluate("note => note.remove()")
    assert [card["y"] for card in boxes(tab, "[data-card]")] == pytest.approx(before, abs=4)


def test_the_countdown_covers_no_card(tab):
    match = share(tab.player, guest_with("b"))
    stack_deck(match, DEAL)
    play(match, "trail KD", "trail QS", "trail 8S", "trail 9C")
    Match.objects.update(idle_limit=STRANGERS_LIMIT)
    tab.sit(match)
    for size in SCREENS:
        resize(tab, size)
        expect(tab.page.get_by_role("timer")).to_be_in_viewport()
        assert cards_under(tab, ".countdown") == [], size


def test_a_phone_shows_that_house_rules_are_on(new_tab):
    tab = new_tab(PHONE)
    tab.sit(deal=DEAL)
    expect(tab.page.locator(".bar")).not_to_contain_text("House rules")
    tab.sit(deal=DEAL, sweeps=False)
    expect(tab.page.locator(".bar").get_by_text("House rules")).to_be_in_viewport(ratio=1)


def test_the_last_move_is_marked_without_a_word(tab):
    match = start(tab.player, deal=BUILDING)
    play(match, "trail TD", "build 9 2H 7C")
    tab.sit(match)
    expect(tab.page.locator(".is-last .build__tag")).to_have_text("Building 9 Mina")
