import pytest
from playwright.sync_api import expect

from game.models import Usage
from game.web import rate_limits
from tests.browser.tables import PHONE
from tests.matches import play_to, start

pytestmark = pytest.mark.django_db(transaction=True)


def test_the_expert_plays_on_once_her_limit_lifts(new_tab, monkeypatch):
    tab, limit = new_tab(PHONE), rate_limits.EXPERT_MOVES
    page, match = tab.page, start(tab.player, levels=("expert",))
    play_to(match, 1)
    monkeypatch.setattr(rate_limits, "EXPERT_MOVES", limit._replace(per_person=0))
    page.clock.install()
    page.goto(match.get_absolute_url())
    expect(page.locator("#connection")).to_contain_text("The computer is resting")

    monkeypatch.setattr(rate_limits, "EXPERT_MOVES", limit)
    page.clock.run_for(2000)
    page.wait_for_timeout(200)
    assert not Usage.objects.exists(), "the page doesn't keep asking"
    page.clock.run_for(3000)
    expect(page.locator("#table")).to_have_attribute("data-phase", "your-turn")
    expect(page.locator("#connection")).to_be_empty()
    assert "429" in tab.errors.pop()
