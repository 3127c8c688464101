import pytest
from playwright.sync_api import expect

from game.models import Match, Status
from tests.conftest import DEAL
from tests.matches import play

# Longer than Mina's pause at the relaxed pace.
A_WHILE = 2000


def set_hidden(tab, is_hidden):
    """A headless tab is never really hidden, so say that it is."""
    tab.page.evaluate(
        """hidden => {
            Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
            document.dispatchEvent(new Event("visibilitychange"));
        }""",
        is_hidden,
    )


def trail_the_king(tab):
    tab.select("KD")
    tab.button("Trail").click()


def test_a_hidden_tab_pauses_mina(tab):
    match = tab.sit(deal=DEAL)
    set_hidden(tab, True)
    trail_the_king(tab)
    tab.page.wait_for_timeout(A_WHILE)
    assert match.moves.count() == 1
    set_hidden(tab, False)
    tab.expect_ply(2)


def test_an_open_dialog_pauses_mina_and_cancelling_loses_nothing(tab):
    tab.prefer(pace="relaxed")
    match = tab.sit(deal=DEAL)
    trail_the_king(tab)
    tab.from_menu("Restart")
    tab.page.wait_for_timeout(A_WHILE)
    assert match.moves.count() == 1
    tab.button("Cancel").click()
    tab.expect_ply(2)

    tab.from_menu("Restart")
    tab.button("Restart match").click()
    tab.expect_ply(0)
    assert Match.objects.get(id=match.id).status == Status.ABANDONED


def test_a_move_made_offline_is_played_once_on_return(tab):
    match = tab.sit(deal=DEAL)
    tab.context.set_offline(True)
    trail_the_king(tab)
    expect(tab.page.locator("#connection")).to_contain_text("The connection is lost")
    tab.context.set_offline(False)
    tab.expect_ply(2)
    expect(tab.page.locator("#connection")).to_be_empty()
    assert match.moves.first().notation == "trail KD"
    tab.errors = [error for error in tab.errors if not error.startswith("htmx:")]


def test_a_waiting_move_outlasts_a_hint_and_shows_that_it_is_on_its_way(tab):
    match = tab.sit(deal=DEAL)
    tab.page.route("**/move/", lambda route: route.fulfill(status=503))
    trail_the_king(tab)
    expect(tab.page.locator("[data-sending] .hand .is-sent")).to_have_attribute("data-card", "KD")
    expect(tab.page.locator("#connection")).to_contain_text("Your move will be sent")
    tab.button("Hint").click()
    tab.page.unroute("**/move/")
    tab.expect_ply(2)
    assert (match.moves.first().notation, match.seats.first().hints_used) == ("trail KD", 0)


@pytest.mark.parametrize("meanwhile", [[], ["trail 3H", "trail QS"]])
def test_after_a_reload_a_waiting_move_is_played_or_said_not_to_be(tab, meanwhile):
    match = tab.sit(deal=DEAL)
    tab.page.route("**/move/", lambda route: route.fulfill(status=503))
    trail_the_king(tab)
    expect(tab.page.locator("#connection")).to_contain_text("Your move will be sent")
    tab.page.goto("/privacy/")
    tab.page.unroute("**/move/")
    play(match, *meanwhile)
    tab.sit(match)
    tab.expect_ply(2)
    expect(tab.page.locator("#prompt")).to_contain_text("not played" if meanwhile else "Your turn")
    assert match.moves.first().notation == [*meanwhile, "trail KD"][0]


def test_a_move_outlasts_a_sign_in_elsewhere_that_expired_its_form(tab):
    match = tab.sit(deal=DEAL)
    tab.set_cookie("csrftoken", "a" * 32)
    trail_the_king(tab)
    tab.expect_ply(2)
    assert match.moves.first().notation == "trail KD"
    tab.errors = [error for error in tab.errors if "403" not in error]


@pytest.mark.parametrize("address", ["move", "continue"])
@pytest.mark.parametrize("reaches_server", [False, True])
def test_play_recovers_from_a_server_error(tab, address, reaches_server):
    def fail(route):
        if reaches_server:
            route.fetch()
        route.fulfill(status=503)

    match = tab.sit(deal=DEAL)
    tab.page.route(f"**/{address}/", fail, times=2)
    trail_the_king(tab)
    expect(tab.page.locator("#connection")).to_contain_text("The server is having trouble")
    tab.expect_ply(2)
    expect(tab.page.locator("#connection")).to_be_empty()
    assert match.moves.count() == 2


def test_back_and_a_second_tab_end_on_the_true_table(tab):
    match = tab.sit(deal=DEAL)
    tab.page.get_by_role("link", name="Cassino").click()
    play(match, "trail KD", "trail QS")
    tab.page.go_back()
    tab.expect_ply(2)

    play(match, "trail 3H", "trail 9C")
    tab.select("TD")
    tab.button("Trail").click()
    tab.expect_ply(4)
    assert match.moves.count() == 4


def test_a_dialog_and_a_preview_recover_from_an_outage(tab):
    tab.page.goto("/learn/sums/1/")
    for address in ("**/how-to-play/", "**/preview/"):
        tab.page.route(address, lambda route: route.fulfill(status=503), times=1)
    tab.select("5H")
    expect(tab.page.locator("#prompt")).to_have_text("5 so far, 3 to go.")
    expect(tab.page.locator("#connection")).to_be_empty()
    tab.from_menu("Rules")
    expect(tab.page.locator("#rules")).to_contain_text("Trying again")
    expect(tab.page.locator("#rules")).to_contain_text("The game in five steps")
