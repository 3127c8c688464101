"""The games from other countries, on a phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.tables import PHONE
from tests.matches import second_round_on, start


def test_a_finnish_ace_shows_its_14_in_the_hand_and_not_on_the_table(new_tab):
    tab = new_tab(PHONE)
    tab.sit(deal="AH 2S TD 7C / 9C 9D 4D 6D / AC 5C 3D KH", tradition="finnish")

    def pictures():
        return [tab.page.locator(f"[data-card={code}]").screenshot() for code in ("AH", "AC")]

    held, loose = pictures()
    tab.page.evaluate("() => document.getElementById('value-14').remove()")
    held_without, loose_without = pictures()
    assert (held != held_without, loose != loose_without) == (True, False)


@pytest.mark.parametrize(
    ("tradition", "scores", "carried"),
    [("finnish", [10, 3, 0, 0], [1, 2]), ("dominican", [18, 19, 20, 3], None)],
)
def test_a_rounds_stakes_fit_and_the_game_can_be_played(new_tab, tradition, scores, carried):
    tab = new_tab(PHONE)
    tab.sit(second_round_on(start(tab.player, tradition=tradition, players=4), scores, carried))
    tab.hurry()
    for _ in range(3):
        tab.wait_for_my_turn()
        expect(tab.page.locator(".felt__stakes")).to_be_in_viewport()
        assert tab.misfits() == []
        tab.move_by_mouse()
    tab.wait_for_my_turn()
    assert tab.violations() == []
    tab.page.get_by_role("link", name="Rules").click()
    expect(tab.page.locator("#rules")).to_contain_text("Where families differ")
