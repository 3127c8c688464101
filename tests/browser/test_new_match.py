import pytest
from playwright.sync_api import expect

from game.engine import PRESETS, Rules
from game.models import Match
from tests.browser.tables import PHONE

REDRAWS = "**/new/redraw/*"


def pick(tab, name, value):
    tab.page.check(f'[name={name}][value="{value}"]')


def expect_summary(tab, words):
    expect(tab.page.locator("#summary")).to_contain_text(words)
    expect(tab.page.locator("#summary")).to_be_visible()


def start(tab):
    tab.button("Start match").click()
    tab.page.wait_for_url("**/matches/**")
    return Match.objects.latest("created_at")


def test_a_redraw_keeps_the_focus_and_sends_nothing_private(tab):
    page, urls = tab.page, []
    page.goto("/new/?friend")
    page.on("request", lambda request: urls.append(request.url))
    seal = page.get_attribute("[data-seal]", "data-seal")
    page.get_by_label("Your name").fill("Ann")
    page.get_by_text("Cut the deck yourself").click()
    page.get_by_label("Your cut").fill("mine")
    page.locator("summary", has_text="House rules").click()

    page.focus("[name=game]:checked")
    page.keyboard.press("ArrowDown")
    expect_summary(tab, "Royal to 21")
    expect(page.locator("[value=royal]")).to_be_focused()
    expect(page.get_by_label("11, 12 and 13", exact=True)).to_be_checked()
    page.get_by_label("Points to win").clear()
    page.keyboard.type("150", delay=30)
    expect_summary(tab, "Royal to 150")
    expect(page.locator("details[open]")).to_have_count(2)
    assert [url for url in urls if any(w in url for w in ("ticket", "cut", "Ann", "csrf"))] == []
    assert page.evaluate("() => localStorage.getItem('cassino:seals')") is None

    match = start(tab)
    host = match.seats.first()
    assert (match.rules, match.seal) == (Rules(royal=True, target=150), seal)
    assert (host.name, host.cut) == ("Ann", "mine")


def test_a_late_redraw_undoes_nothing_and_start_need_not_wait_for_one(tab):
    held = []
    tab.page.goto("/new/")
    tab.page.route(REDRAWS, lambda route: held.append(route))
    pick(tab, "game", "partnership")
    pick(tab, "game", "spade")
    expect(tab.page.locator("#summary")).to_be_hidden()
    with tab.page.expect_request(REDRAWS):
        held[0].continue_()
    assert start(tab).rules == PRESETS["spade"]

    tab.page.unroute_all(behavior="ignoreErrors")
    tab.page.go_back()
    expect_summary(tab, "Spade to 121")
    pick(tab, "game", "draw")
    assert start(tab).rules == PRESETS["draw"]


def test_a_failed_redraw_says_so_and_tries_again(tab):
    tab.page.goto("/new/")
    tab.context.set_offline(True)
    pick(tab, "game", "three-handed")
    expect(tab.page.get_by_text("can’t be reached")).to_be_visible()
    expect(tab.page.locator("#summary")).to_be_hidden()
    tab.context.set_offline(False)
    expect_summary(tab, "You play Mina and Otto.")
    tab.errors = [error for error in tab.errors if not error.startswith("htmx:")]


def test_a_fault_opens_its_panel(tab):
    tab.page.goto("/new/")
    panel, target = tab.page.get_by_text("House rules", exact=True), tab.page.locator("#id_target")
    panel.click()
    target.fill("501")
    expect_summary(tab, "needs correcting")
    panel.click()
    tab.button("Start match").click()
    expect(target).to_be_focused()


def test_without_javascript(new_tab):
    tab = new_tab(PHONE, java_script_enabled=False)
    tab.page.goto("/new/")
    expect_summary(tab, "You play Mina")
    pick(tab, "game", "partnership")
    expect(tab.page.locator("#summary")).to_be_hidden()
    tab.page.get_by_label("Fourth seat").select_option("expert")
    match = start(tab)
    assert (match.rules, match.seats.last().level) == (PRESETS["partnership"], "expert")


@pytest.mark.parametrize(("theme", "font"), [("light", 16), ("dark", 32)])
def test_the_fullest_page_fits_and_partners_share_a_colour(new_tab, theme, font):
    tab = new_tab((320, 568), color_scheme=theme)
    page = tab.page
    tab.context.new_cdp_session(page).send("Page.setFontSizes", {"fontSizes": {"standard": font}})
    tab.set_cookie("last_new_match", "game=partnership&sweeps=off&seat_2=beginner")
    page.goto("/new/?friend")
    you, left, partner, right = page.eval_on_selector_all(
        ".chair", "all => all.map(chair => getComputedStyle(chair).backgroundColor)"
    )
    assert you == partner != left == right
    page.evaluate("() => scrollTo(0, document.body.scrollHeight)")
    assert tab.violations() == []
    for width, height in [(320, 568), (667, 340)]:
        page.set_viewport_size({"width": width, "height": height})
        assert tab.page_overflow()[0] == 0
        assert not page.eval_on_selector_all(
            ".game, .chair, .segmented label, .start",
            "all => all.some(box => box.scrollWidth > box.clientWidth + 1)",
        )


@pytest.mark.parametrize(
    ("door", "names"), [("Invite a friend", ["name"]), ("At one device", ["name", "name_1"])]
)
def test_a_newcomer_is_asked_for_names_above_start(new_tab, door, names):
    page = new_tab(PHONE).page
    page.goto("/friends/")
    page.get_by_role("link", name=door).click()
    expect(page.get_by_role("heading", name=door)).to_be_visible()
    fields = [page.locator(f'[name="{name}"]') for name in names]
    for field in fields:
        field.fill("Ann")
    page.locator('[name="game"][value="royal"]').check()
    expect(page.locator("#summary")).to_contain_text("Royal")
    page.evaluate("() => scrollTo(0, 0)")
    for field in fields:
        box = field.bounding_box()
        assert box["y"] + box["height"] < page.locator(".start").bounding_box()["y"]
        expect(field).to_have_value("Ann")
