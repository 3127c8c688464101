import pytest
from playwright.sync_api import expect

from game.models import Match, Seat
from game.services.challenges import challenge, withdraw
from game.services.matches.starting import Entry
from tests.browser.tables import PHONE, resize, set_font
from tests.matches import guest_with, play_to, share


def test_a_challenge_from_friends_to_a_checked_deal(new_tab):
    ann, bob = new_tab(PHONE), new_tab(PHONE)
    players = ann.player._replace(name="Ann"), bob.player._replace(name="Bob")
    share(players[0], guest_with("c")._replace(name="Maximiliana Wolfeschl"))
    play_to(share(*players, target=1))
    ann.page.goto("/friends/")
    assert ann.violations() == []
    for size in ((320, 568), PHONE):
        resize(ann, size)
        expect(ann.button("Play again").first).to_be_in_viewport(ratio=1)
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


@pytest.mark.parametrize("address", ["/", "/friends/"])
def test_an_open_page_shows_a_challenge_come_and_go(new_tab, address):
    tab, ann = new_tab(PHONE), guest_with("a")._replace(name="Ann")
    share(ann, tab.player)
    tab.page.clock.install()
    tab.page.goto(address)
    asks = tab.page.get_by_text("Ann challenges you")
    with tab.page.expect_response("**/friends/poll/*") as unchanged:
        tab.page.clock.run_for(10_000)
    assert unchanged.value.status == 204

    offer = challenge(entry=Entry(ann), friend=Seat.objects.of(tab.player).get())
    with tab.page.expect_event("load"):
        tab.page.clock.run_for(10_000)
    expect(asks).to_be_visible()
    withdraw(challenges=Match.objects.filter(id=offer.id))
    tab.page.clock.run_for(10_000)
    expect(asks).to_have_count(0)
