import pytest
from playwright.sync_api import expect

INK, WHITE = "rgb(37, 34, 29)", "rgb(255, 255, 255)"


@pytest.mark.parametrize(("theme", "system"), [("dark", "light"), ("system", "dark")])
def test_the_rules_print_whole_and_dark_on_white(new_tab, theme, system):
    tab = new_tab(color_scheme=system)
    tab.prefer(theme=theme)
    tab.page.goto("/how-to-play/")
    tab.page.emulate_media(media="print")
    expect(tab.page.locator("html")).to_have_css("background-color", WHITE)
    for selector in ("h1", "figcaption"):
        expect(tab.page.locator(selector).first).to_have_css("color", INK)
    assert "there is no betting" in tab.page.locator("main").inner_text()
    expect(tab.page.locator("nav:visible, form:visible")).to_have_count(0)
