import pytest
from playwright.sync_api import expect

from game import engine
from tests.browser.tables import PHONE
from tests.learn.puzzles import EASY

pytestmark = pytest.mark.django_db(transaction=True)


def test_a_puzzle_is_played_out_on_a_phone_and_explained(new_tab):
    # With three moves, Mina plays her last card while the table is still shown.
    tab, puzzle = new_tab(PHONE), next(one for one in EASY if len(one.line) == 3)
    page = tab.page
    page.goto(f"/puzzles/{puzzle.id}/")
    tab.hurry()
    assert tab.misfits() == []
    for ply in (0, 2):
        tab.expect_ply(ply)
        tab.button("Show me").click()
        expect(page.locator("[data-suggested]")).to_be_focused()
        assert " ".join(tab.selected()).count(engine.write_card(puzzle.line[ply].card)) == 1
        assert tab.offers() == []
        page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="Those are the best moves")).to_be_focused()
    assert tab.violations() == []
