from playwright.sync_api import expect

from game.models import Seat
from tests.browser.tables import PHONE, set_font
from tests.matches import guest_with, play_to, share


def test_a_challenge_from_friends_to_a_checked_deal(new_tab):
    ann, bob = new_tab(PHONE), new_tab(PHONE)
    players = ann.player._replace(name="Ann"), bob.player._replace(name="Bob")
    share(players[0], guest_with("c")._replace(name="Maximiliana Wolfeschl"))
    play_to(share(*players, target=1))
    ann.page.goto("/friends/")
    assert ann.violations() == []
    ann.page.get_by_role("group", name="Bob").get_by_role("button", name="Play again").dblclick()
    expect(ann.page.get_by_role("heading", name="You have challenged Bob")).to_be_visible()
    assert (ann.violations(), ann.misfits()) == ([], [])

    bob.page.goto("/")
    bob.page.get_by_role("link", name="Ann challenges you").click()
    expect(bob.button("Accept")).to_be_in_viewport()
    assert bob.violations() == []
    bob.page.goto("/friends/")
    assert bob.violations() == []
    set_font(bob, 32)
    assert bob.page_overflow()[0] == 0
    bob.button("Accept").click()
    bob.expect_phase("your-turn")
    expect(ann.page.locator(".hand")).to_be_visible()

    match = bob.page.url
    play_to(Seat.objects.of(bob.player).latest("id").match)
    for tab in (ann, bob):
        tab.page.goto(f"{match}fair-deal/")
        expect(tab.page.locator("[data-check=passed]").first).to_be_visible()
        expect(tab.page.locator("[data-check=failed]")).to_have_count(0)
