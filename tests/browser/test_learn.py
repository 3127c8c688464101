from playwright.sync_api import expect

from tests.browser.tables import PHONE


def test_a_lesson(new_tab):
    tab = new_tab(PHONE, color_scheme="dark")
    tab.page.goto("/")
    tab.page.get_by_role("link", name="New to Cassino?").click()
    assert tab.violations() == []
    tab.page.get_by_role("link", name="Begin").click()
    tab.select("7S")
    expect(tab.page.locator("#prompt")).to_contain_text("Trail 7♠")
    expect(tab.page.locator("[data-offer], .is-lit")).to_have_count(0)
    tab.select("4C")
    tab.button("Capture").click()
    expect(tab.page.locator("#prompt")).to_contain_text("4♣ doesn't make 7")
    assert (tab.violations(), tab.page_overflow(), tab.misfits()) == ([], [0, 0], [])

    tab.select("4C", "7H")
    tab.button("Capture").click()
    tab.page.get_by_role("link", name="Next").click()
    tab.page.get_by_role("link", name="Show me").click()
    tab.page.locator("[data-suggested]").click()
    expect(tab.page.get_by_role("link", name="Next lesson")).to_be_focused()
    assert tab.violations() == []
