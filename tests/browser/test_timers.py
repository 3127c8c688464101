"""Hidden tabs, sleeping devices and clocks that are changed."""

import re

import pytest
from playwright.sync_api import expect

from game.models import Match
from game.models.matches import STRANGERS_LIMIT
from tests.matches import guest_with, let_pass, share

# Playwright turns Chrome's rule off, so this applies it: no timer fires at the end of a long chain.
HIDDEN_AND_THROTTLED = """
    Object.defineProperty(document, "hidden", { get: () => true });
    const [once, often] = [setTimeout, setInterval];
    let depth = 0;
    window.setTimeout = (callback, delay, ...args) => {
      const own = depth + 1;
      return once(() => {
        if (own > 5) return;
        depth = own;
        try { callback(...args); } finally { depth = 0; }
      }, delay / 20);
    };
    window.setInterval = (callback, delay) => {
      let runs = 0;
      return often(() => ++runs > 5 || callback(), delay / 20);
    };
"""
SET_THE_CLOCK = """minutes => {
    const now = Date.now;
    Date.now = () => now() + minutes * 60000;
}"""


def wait_for_requests(tab, address, count):
    for _ in range(count):
        with tab.page.expect_request(address, timeout=15_000):
            pass


def test_a_hidden_waiting_table_keeps_polling(tab):
    tab.context.add_init_script(HIDDEN_AND_THROTTLED)
    tab.page.goto("/lobby/")
    tab.button("Find an opponent").click()
    wait_for_requests(tab, "**/matches/*/poll/*", 12)


def test_a_hidden_lobby_keeps_polling_when_its_polls_are_lost(tab):
    tab.context.add_init_script(HIDDEN_AND_THROTTLED)
    tab.page.route("**/poll/*", lambda route: None)
    tab.page.goto("/lobby/")
    wait_for_requests(tab, "**/poll/*", 6)


def test_a_hidden_shared_table_keeps_asking_for_the_computers_move(tab):
    tab.context.add_init_script(HIDDEN_AND_THROTTLED)
    match = share(guest_with("a"), tab.player)
    match.seats.filter(number=0).update(has_stand_in=True)
    tab.context.add_init_script("window.asked = 0")
    tab.context.add_init_script("HTMLFormElement.prototype.requestSubmit = () => asked++")
    tab.sit(match)
    tab.page.wait_for_function("() => asked > 12", timeout=15_000)


def test_a_seeker_who_hides_the_tab_asks_for_the_longer_stay(tab):
    tab.page.goto("/lobby/")
    with tab.page.expect_request(lambda request: "seeking" in (request.post_data or "")):
        tab.button("Find an opponent").click()
    with tab.page.expect_request(lambda request: request.post_data == "state=here"):
        tab.page.evaluate("() => Object.defineProperty(document, 'hidden', { get: () => true })")


@pytest.mark.parametrize("root", ["/", "/cards/"])
def test_only_a_link_that_leaves_the_room_says_goodbye(tab, root):
    tab.page.goto("/credit/")
    said = tab.page.evaluate(
        """async root => {
          document.body.innerHTML = `<form data-presence action="${root}rooms/1/presence/">
            <input name="csrfmiddlewaretoken"></form>`;
          await import("/static/js/site/presence.js");
          addEventListener("click", (event) => event.preventDefault());
          const paths = ["lobby/", "r/ABC/", "matches/1/watch/?a#b", "matches/", "../x/lobby/"];
          return paths.map((path) => {
            let said = null;
            window.fetch = async (_, { body }) => (said = body.get("state"));
            const link = Object.assign(document.createElement("a"), { href: root + path });
            document.body.appendChild(link).click();
            dispatchEvent(new Event("pagehide"));
            return said;
          });
        }""",
        root,
    )
    assert said == [None, None, None, "gone", "gone"]


@pytest.fixture
def timed(tab):
    match = share(tab.player, guest_with("b"))
    Match.objects.update(idle_limit=STRANGERS_LIMIT)
    return tab.sit(match)


@pytest.mark.parametrize("minutes", [60, -60])
def test_the_countdown_ignores_the_devices_clock(tab, timed, minutes):
    tab.page.route("**/poll/**", lambda route: None)
    timer = tab.page.get_by_role("timer")
    tab.page.evaluate(SET_THE_CLOCK, minutes)
    expect(timer).not_to_have_text(timer.text_content())
    assert 0 < int(timer.text_content()) < 60


def test_a_device_that_wakes_asks_how_long_is_left_and_keeps_the_selection(tab, timed):
    card = tab.page.locator(".hand [data-card]").first
    card.click()
    chosen = tab.selected()
    tab.page.route("**/poll/*wait=1", lambda route: None)
    wait_for_requests(tab, "**/poll/*wait=1", 1)
    let_pass(timed, seconds=45)
    # Asleep, only the wall clock goes on.
    tab.page.evaluate(SET_THE_CLOCK, 0.75)
    expect(tab.page.get_by_role("timer")).to_have_attribute("data-countdown", re.compile(r"^1?\d$"))
    assert tab.selected() == chosen != set()
