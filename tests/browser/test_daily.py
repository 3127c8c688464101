from datetime import timedelta

from django.utils import timezone
from playwright.sync_api import expect

from game.models import DailyDeal, Match
from game.models.daily import PAR_ROUNDS
from tests.browser.tables import PHONE
from tests.clock import at
from tests.matches import play_to


def test_a_day_is_played_to_its_result_and_an_open_page_turns_at_midnight(new_tab):
    tab, now = new_tab(PHONE, timezone_id="UTC"), timezone.now()
    DailyDeal.objects.create(date=now.date(), par_margins=[2] * PAR_ROUNDS)
    tab.page.goto("/daily/")
    tab.button("Play today's deal").click()
    tab.expect_phase("your-turn")
    play_to(Match.objects.get())
    tab.page.reload()
    expect(tab.page.get_by_label("Your result, to share")).to_be_visible(timeout=60_000)
    expect(tab.page.locator("#daily-result")).to_contain_text("+2.0")
    assert tab.violations() == []
    tab.context.grant_permissions(["clipboard-write"])
    tab.button("Copy").click()
    expect(tab.page.locator("#copy")).to_have_text("Copied")

    tab.page.goto("/daily/")
    tomorrow = now + timedelta(days=1)
    with at(tomorrow.isoformat()):
        tab.page.clock.set_fixed_time(tomorrow)
        tab.page.evaluate("() => document.dispatchEvent(new Event('visibilitychange'))")
        expect(tab.button("Play today's deal")).to_be_visible()
        expect(tab.page.locator(".today")).to_contain_text("Your streak is 1 day")
