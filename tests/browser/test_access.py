import pytest
from playwright.sync_api import expect

from tests.browser.tables import PHONE
from tests.matches import play, play_to, start
from tests.users import PASSWORD

PAGES = [
    *("/", "/how-to-play/", "/settings/", "/new/", "/matches/", "/credit/", "/privacy/"),
    *("/accounts/signup/", "/accounts/login/", "/accounts/password/reset/", "/alerts/"),
    *("/daily/", "/puzzles/", "/leaderboard/", "/lobby/", "/rooms/", "/how-to-play/dominican/"),
]
OWN_PAGES = ["profile", "email", "password/change", "delete", "ledger", "manage"]


@pytest.mark.parametrize(("theme", "size"), [("light", PHONE), ("dark", (1440, 900))])
def test_axe_finds_nothing_on_any_page(new_tab, theme, size):
    tab = new_tab(size, color_scheme=theme)
    match = start(tab.player, deal="8S 3H QH TD / 9C 2H 4D QS / 5H 7C 8D 2S")
    play(match, "build 8 3H 5H 8D", "build 9 2H 7C")
    found = []
    for path in [*PAGES, f"{match.get_absolute_url()}restart/"]:
        tab.page.goto(path)
        found += tab.violations()
        assert tab.page_overflow()[0] == 0

    tab.sit(match)
    tab.select("8S", "8D")
    expect(tab.button("Capture")).to_have_attribute("data-offer", "capture 8S 3H 5H 8D")
    found += tab.violations()
    for dialog in ("rules", "settings", "restart"):
        if dialog == "restart":
            tab.page.click(".menu summary")
            found += tab.violations()
        tab.page.click(f"[data-opens={dialog}]")
        expect(tab.page.locator("dialog[open]")).not_to_contain_text("Loading")
        found += tab.violations()
        tab.page.keyboard.press("Escape")

    for ply in (48, None):
        play_to(match, ply)
        tab.page.reload()
        if ply is None:
            tab.page.get_by_text("The rounds and the deal").click()
        found += tab.violations()

    tab.page.get_by_role("link", name="Sign up").click()
    tab.page.get_by_label("Username").fill("ada")
    tab.page.get_by_label("Password").fill(PASSWORD)
    tab.button("Sign up").click()
    tab.expect_phase("match-over")
    for path in OWN_PAGES:
        tab.page.goto(f"/accounts/{path}/")
        found += tab.violations()
        assert tab.page_overflow()[0] == 0

    tab.page.goto("/nowhere/")
    tab.errors = [error for error in tab.errors if "404" not in error]
    assert found + tab.violations() == []
