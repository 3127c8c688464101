"""Away from the table, a request that fails recovers or says why."""

import pytest
from playwright.sync_api import expect

from game.models import Match
from game.web.visitors import GUEST_COOKIE
from tests.browser.tables import PHONE
from tests.conftest import DEAL
from tests.matches import start
from tests.review.reviews import abandon

REFUSAL = {"status": 409, "body": "It&#x27;s too late.", "headers": {"HX-Retarget": "#connection"}}


@pytest.fixture
def tab(new_tab):
    tab = new_tab(PHONE)
    yield tab
    tab.errors = [text for text in tab.errors if not text.startswith(("Failed to load", "htmx:"))]


def answer_once(tab, address, **response):
    tab.page.route(address, lambda route: route.fulfill(**response), times=1)


def expire_forms(tab, letter):
    """As signing in from another tab does."""
    tab.set_cookie("csrftoken", letter * 32)


def test_sharing_recovers_or_says_why_not(tab):
    page, match = tab.page, abandon(start(tab.player))
    page.goto(f"{match.get_absolute_url()}replay/")
    notice = page.locator("dialog[open]").get_by_role("alert")
    page.get_by_role("link", name="Share").click()

    expect(tab.button("Share by link")).to_be_visible()
    tab.context.set_offline(True)
    tab.button("Share by link").click()
    expect(notice).to_contain_text("not saved yet")
    page.keyboard.press("Escape")
    expect(page.locator("body > [role=alert]")).to_contain_text("not saved yet")
    page.get_by_role("link", name="Share").click()
    tab.context.set_offline(False)
    expect(tab.button("Make it private")).to_be_visible()
    expect(notice).to_be_hidden()

    for response, words in [(REFUSAL, "It's too late."), ({"status": 429}, "too many requests")]:
        answer_once(tab, "**/share/", **response)
        tab.button("Make it private").click()
        expect(notice).to_contain_text(words)
    expire_forms(tab, "a")
    tab.button("Make it private").click()
    expect(tab.button("Share by link")).to_be_visible()
    expect(notice).to_be_hidden()
    assert not Match.objects.get().is_public

    tab.set_cookie(GUEST_COOKIE, "0" * 64)
    tab.button("Share by link").click()
    expect(notice).to_contain_text("signed out")
    page.keyboard.press("Escape")
    page.get_by_role("link", name="Scores").click()
    expect(notice).to_contain_text("signed out")
    expect(page.locator("#scores")).not_to_contain_text("Loading")


def test_settings_show_what_is_saved_and_leave_another_tabs_alone(tab):
    page, html = tab.page, tab.page.locator("html")
    page.goto("/settings/")

    def choose(label, status):
        with page.expect_response(lambda response: response.status == status):
            page.get_by_label(label).click()

    choose("Dark", 204)
    tab.prefer(theme="light", sound="on")
    expire_forms(tab, "b")
    choose("Four colours", 204)

    page.route("**/settings/", lambda r: r.fulfill(status=403, headers={"X-CSRFToken": "c" * 32}))
    choose("Two colours", 403)
    expect(page.get_by_role("alert")).to_contain_text("this page has expired")
    expect(page.get_by_label("Four colours")).to_be_checked()
    expect(html).to_have_attribute("data-deck", "four")

    page.unroute("**/settings/")
    page.reload()
    saved = [html.get_attribute(f"data-{name}") for name in ("theme", "sound", "deck")]
    assert saved == ["light", "on", "four"]


def test_a_refused_redraw_or_review_says_so(tab):
    page = tab.page
    page.goto("/new/")
    answer_once(tab, "**/new/*/?*", status=400)
    page.locator("[name=game][value=royal]").click()
    expect(page.get_by_role("alert")).to_contain_text("refused the request")
    page.locator("[name=game][value=classic]").click()
    expect(page.get_by_role("alert")).to_be_hidden()

    match = abandon(start(tab.player, deal=DEAL), "trail KD")
    answer_once(tab, "**/review/work/", status=404)
    page.goto(f"{match.get_absolute_url()}review/")
    expect(page.locator("#progress")).to_contain_text("signed out")
