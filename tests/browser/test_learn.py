from playwright.sync_api import expect

from tests.browser.tables import PHONE, centre
from tests.matches import play_to, start, trailing


def test_a_lesson(new_tab):
    tab = new_tab(PHONE, color_scheme="dark")
    tab.page.goto("/")
    tab.page.get_by_role("link", name="New to Cassino?").click()
    assert tab.violations() == []
    tab.page.get_by_role("link", name="Begin").click()
    tab.select("7S")
    expect(tab.button("Trail")).to_have_text("Trail 7♠")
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


def second_click(page, place):
    """Returns the text of the control that it pressed, if it pressed one."""
    page.evaluate(
        """() => document.body.addEventListener("click", (event) => {
             window.pressed = event.target.closest("a, button, label")?.textContent.trim();
             event.preventDefault();
           }, { once: true })"""
    )
    assert page.evaluate(
        "([x, y]) => !!document.elementFromPoint(x, y).closest('a, button, label')", place
    )
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    return page.evaluate("() => window.pressed")


def test_a_double_click_does_not_skip_the_answer(new_tab):
    tab = new_tab(PHONE)
    tab.page.goto("/learn/match/1/")
    tab.select("7H")
    tab.page.mouse.click(*(place := centre(tab.button("Capture"))))
    tab.expect_phase("waiting")
    assert second_click(tab.page, place) is None


def test_a_double_click_on_next_plays_nothing_in_the_next_step(new_tab):
    tab = new_tab(PHONE)
    tab.page.goto("/learn/trail/1/")
    tab.page.mouse.move(*(place := centre(tab.button("Trail"))))
    assert second_click(tab.page, place) is None


def test_a_double_click_on_next_round_picks_up_no_card(new_tab):
    tab = new_tab(PHONE)
    match = start(tab.player, target=99)
    play_to(match, 96, choose=trailing)
    tab.sit(match)
    x, y = centre(tab.button("Next round"))
    tab.page.mouse.click(x - 40, y)
    tab.expect_phase("your-turn")
    assert second_click(tab.page, (x - 40, y)) is None


def test_a_control_that_is_drawn_again_takes_quick_clicks(new_tab):
    tab = new_tab(PHONE)
    tab.page.goto("/learn/match/1/")
    tab.page.mouse.click(*(place := centre(tab.page.locator("#hint"))))
    expect(tab.page.locator("[data-suggested]")).to_be_visible()
    assert second_click(tab.page, place) == "Show me"


def test_a_held_enter_does_not_skip_the_answer(new_tab):
    tab = new_tab(PHONE)
    tab.page.goto("/learn/trail/2/")
    tab.select("QC")
    tab.button("Trail").focus()
    tab.page.keyboard.down("Enter")
    expect(tab.button("Play a gentle match")).to_be_focused()
    tab.page.evaluate("() => addEventListener('click', () => (sessionStorage.clicked = 1))")
    tab.page.keyboard.down("Enter")
    tab.page.keyboard.up("Enter")
    assert tab.page.evaluate("() => sessionStorage.clicked") is None
    tab.page.keyboard.press("Enter")
    tab.page.wait_for_url("**/matches/*/")
