import re

from playwright.sync_api import expect

from tests.conftest import DEAL


def focused(tab):
    return tab.page.evaluate(
        "() => { const e = document.activeElement;"
        " return e.matches('input') ? e.value : e.matches('body') ? '' : e.textContent.trim() }"
    )


def tab_to(tab, pattern):
    for _ in range(90):
        if re.match(pattern, focused(tab)):
            return
        tab.page.keyboard.press("Tab")
    raise AssertionError(f"Tab never reached {pattern}")


def stops(tab, key, count):
    visited = []
    for _ in range(count):
        tab.page.keyboard.press(key)
        visited.append(focused(tab))
    return visited


def test_a_round_by_tab_and_enter_alone(tab):
    match = tab.sit()
    tab.hurry()
    while tab.wait_for_my_turn() == "your-turn":
        values, button, ply = tab.good_move()
        for value in [*values[1:], values[0]]:
            tab_to(tab, f"{value}$")
            tab.page.keyboard.press("Enter")
        expect(tab.button(button)).to_be_visible()
        tab_to(tab, button)
        tab.page.keyboard.press("Enter")
        tab.wait_for_ply(ply)
        assert focused(tab), "the focus survives the swap"
    tab_to(tab, "Next round")
    tab.page.keyboard.press("Enter")
    tab.wait_for_ply(49)
    assert match.rounds.count() == 2


def test_tab_reaches_every_card_even_with_one_selected(tab):
    match = tab.sit(deal=DEAL)
    tab_to(tab, "TD")
    for key, held in [("Space", {"TD"}), ("Space", set()), ("Enter", {"TD"})]:
        tab.page.keyboard.press(key)
        assert tab.selected() == held
    tab.card("JC").locator("input").focus()
    assert stops(tab, "Tab", 5)[:4] == ["3H", "8S", "TD", "KD"]
    assert stops(tab, "Shift+Tab", 5) == ["KD", "TD", "8S", "3H", "JC"]
    assert (tab.selected(), match.moves.count()) == ({"TD"}, 0)


def test_arrows_move_within_a_zone_without_selecting(tab):
    tab.sit(deal=DEAL)
    tab_to(tab, "3C")
    assert stops(tab, "ArrowLeft", 2) == ["JC", "8D"]
    tab_to(tab, "3H")
    assert stops(tab, "ArrowRight", 4) == ["8S", "TD", "KD", "3H"]
    assert tab.selected() == set()


def test_shortcuts_play_and_moves_are_announced(tab):
    tab.sit(deal=DEAL)
    tab.page.keyboard.press("?")
    expect(tab.page.get_by_role("dialog", name="Keys")).to_be_visible()
    tab.page.keyboard.press("Escape")
    tab.select("KD")
    tab.page.keyboard.press("t")
    announcer = tab.page.locator("[aria-live]")
    expect(announcer).to_contain_text("You trailed king of diamonds.")
    expect(announcer).to_contain_text(re.compile("Mina .* Your turn."))
    tab.page.keyboard.press("s")
    expect(announcer).to_contain_text("Your hand: 3 of hearts; 8 of spades;")


def test_a_shortcut_works_on_a_russian_layout(tab):
    match = tab.sit(deal=DEAL)
    tab.select("KD")
    press = {"type": "keyDown", "key": "\N{CYRILLIC SMALL LETTER IE}", "code": "KeyT"}
    tab.context.new_cdp_session(tab.page).send("Input.dispatchKeyEvent", press)
    tab.wait_for_ply(1)
    assert match.moves.first().notation == "trail KD"


def test_shortcuts_can_be_turned_off(tab):
    tab.prefer(shortcuts="off")
    match = tab.sit(deal=DEAL)
    tab.select("KD")
    tab.page.keyboard.press("t")
    tab.page.wait_for_timeout(400)
    assert match.moves.count() == 0
