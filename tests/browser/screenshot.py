"""`make screenshot`: draws the README's picture. An ordinary test run doesn't collect this."""

from pathlib import Path

from tests.matches import play, start

PICTURE = Path(__file__).parents[2] / "docs" / "table.png"


def test_draw_the_table(new_tab):
    tab = new_tab((1280, 800))
    match = start(tab.player, deal="8S 3H QH TD / 9C 2H 4D QS / 5H 7C 8D 2S")
    play(match, "build 8 3H 5H", "build 9 2H 7C")
    tab.sit(match)
    tab.select("8S")
    tab.page.mouse.move(0, 0)
    tab.page.screenshot(path=PICTURE, animations="disabled")
