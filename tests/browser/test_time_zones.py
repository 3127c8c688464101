from datetime import UTC, datetime

from playwright.sync_api import expect

from game.models import Match
from tests.browser.tables import PHONE
from tests.matches import start


def test_the_first_page_is_corrected_and_the_next_comes_right(new_tab):
    tab = new_tab(PHONE, timezone_id="Pacific/Honolulu")
    start(tab.player)
    Match.objects.update(updated_at=datetime(2026, 12, 25, 6, 0, 0, 123456, tzinfo=UTC))
    assert "25 Dec" in tab.page.goto("/matches/").text()
    expect(tab.page.locator("time")).to_have_text("24 Dec, 20:00")

    fetched = []
    tab.page.on("request", lambda request: fetched.append(request.resource_type))
    assert "24 Dec" in tab.page.reload().text()
    assert "fetch" not in fetched
