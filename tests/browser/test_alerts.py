"""Playing over days, alerts, a timed table and the offline page."""

import json

import pytest
from django.db.models import F
from playwright.sync_api import expect

from game.models import Match, Seat, Subscription
from game.models.matches import STRANGERS_LIMIT
from game.services.alerts.mail import stop_path
from game.services.challenges import challenge
from game.services.matches.starting import Entry
from tests.alerts.push import Device
from tests.browser.tables import PHONE
from tests.matches import guest_with, let_pass, over_days, play_to, share

BOB = guest_with("b")._replace(name="Bob")
MAY_HIDE = 'Object.defineProperty(document, "hidden", { get: () => window.isHidden ?? false })'
SHOWN = """async () => {
  const shown = await (await navigator.serviceWorker.ready).getNotifications();
  return shown.map(({ title }) => title);
}"""
# Chromium loses track of a notification if it is asked for its list while showing one.
COUNT_SHOWN = """{
  const { prototype } = ServiceWorkerRegistration, show = prototype.showNotification;
  self.shown = 0;
  prototype.showNotification = function (...args) {
    return show.apply(this, args).then(() => self.shown++);
  };
}"""
RECORD_LOCKS_AND_NOTES = """
    window.locks = window.notes = 0;
    WakeLock.prototype.request = async () => (locks++, { release: () => locks-- });
    OscillatorNode.prototype.start = () => notes++;
    OscillatorNode.prototype.stop = () => {};
"""


@pytest.fixture
def new_phone(new_tab):
    """Its push service is a `Device`'s, or else out of reach."""

    def open_phone(device=None):
        tab = new_tab(PHONE, permissions=["notifications"], service_workers="allow")
        answer = 'Promise.reject(new DOMException("", "AbortError"))'
        if device:
            keys = dict(device.fields)
            given = json.dumps({"endpoint": keys.pop("endpoint"), "keys": keys})
            answer = f"({{ toJSON: () => ({given}) }})"
        tab.context.add_init_script(f"PushManager.prototype.subscribe = async () => {answer}")
        tab.context.add_init_script(f"{MAY_HIDE}; {COUNT_SHOWN}")
        return tab

    return open_phone


def ask_for_alerts(tab, answer):
    tab.page.wait_for_load_state()
    tab.page.get_by_role("link", name="Tell me when it’s my turn").click()
    expect(tab.page.get_by_text(answer)).to_be_visible()
    assert tab.violations() == []
    tab.page.get_by_role("button", name="Close").click()


def eventually(tab, read, expected):
    for _ in range(150):
        if read() == expected:
            break
        tab.page.wait_for_timeout(100)
    assert read() == expected


def expect_shown(tab, titles):
    eventually(tab, lambda: tab.page.evaluate(SHOWN), titles)


def close_tab(tab):
    closing, tab.page = tab.page, tab.context.new_page()
    tab.page.on("pageerror", lambda error: tab.errors.append(str(error)))
    closing.close()


def push_to_worker(tab, message):
    """As the browser does once it has decrypted a push."""
    (worker,) = tab.context.service_workers
    worker.evaluate(f"() => {COUNT_SHOWN}")
    worker.evaluate("data => dispatchEvent(new PushEvent('push', { data }))", json.dumps(message))
    eventually(tab, lambda: worker.evaluate("() => shown > 0"), True)


@pytest.mark.parametrize("address", ["/", "/friends/"])
def test_a_challenges_alert_closes_on_a_page_that_shows_it(new_phone, address):
    tab = new_phone()
    share(BOB, tab.player)
    offer = challenge(entry=Entry(BOB), friend=Seat.objects.of(tab.player).get())
    tab.page.goto("/privacy/")
    expect_shown(tab, [])
    push_to_worker(tab, {"title": "A challenge", "path": f"{offer.get_absolute_url()}join/"})
    expect_shown(tab, ["A challenge · Cassino"])
    tab.page.goto(address)
    expect_shown(tab, [])


def test_a_slow_match_across_closed_tabs(new_phone, push):
    devices = Device(push), Device(push)
    ann, bob = tabs = [new_phone(device) for device in devices]
    ann.page.goto("/friends/")
    ann.page.get_by_role("link", name="Invite a friend").click()
    ann.page.get_by_role("radio", name="Over days").check()
    expect(ann.page.get_by_text("We suggest one round")).to_be_visible()
    ann.page.get_by_role("radio", name="One round").check()
    ann.page.get_by_label("Your name").fill("Ann")
    ann.button("Start match").click()
    ask_for_alerts(ann, "On, even when the site is closed.")
    expect(ann.page.get_by_text("You will be told when it is your turn.")).to_be_visible()
    invitation = ann.page.get_by_label("Invitation link").input_value()
    close_tab(ann)

    bob.page.goto(invitation)
    bob.page.get_by_label("Your name").fill("Bob")
    bob.button("Join").click()
    ask_for_alerts(bob, "On, even when the site is closed.")
    close_tab(bob)

    match = Match.objects.get()
    for ply in range(4):
        tab, device = tabs[ply % 2], devices[ply % 2]
        (message,) = device.news()
        push_to_worker(tab, message)
        tab.page.goto("/privacy/")
        expect_shown(tab, ["Your turn · Cassino"])
        tab.page.goto(message["path"])
        expect_shown(tab, [])
        assert (tab.page_overflow(), tab.misfits()) == ([0, 0], [])
        tab.move_by_mouse()
        expect(tab.page.get_by_text("It is safe to close this page.")).to_be_visible()
        expect(tab.page.get_by_text("Last move ·")).to_be_visible()
        assert (tab.page_overflow(), tab.misfits()) == ([0, 0], [])
        close_tab(tab)

    play_to(match, 47)
    for device in devices:
        device.news()
    bob.sit(match)
    bob.move_by_mouse()
    assert devices[0].texts() == ["Your match with Bob is over."]


def test_a_push_is_sent_only_if_nobody_is_looking(new_phone, push):
    device = Device(push)
    tab = new_phone(device)
    match = tab.sit(over_days(share(BOB, tab.player)))
    ask_for_alerts(tab, "On, even when the site is closed.")
    play_to(match, 1)
    eventually(tab, Seat.objects.exclude(alert="").exists, False)
    assert device.news() == []

    tab.page.evaluate("() => { isHidden = true; }")
    play_to(match, 3)
    tab.expect_ply(3)
    assert len(device.news()) == 1

    tab.page.evaluate("() => { isHidden = false; }")
    tab.from_menu("Alerts")
    tab.button("Stop all alerts").click()
    expect(tab.page.locator("#alerts-here").get_by_text("Off.")).to_be_visible()
    assert not Subscription.objects.exists()


def test_a_hidden_tab_notifies_if_asked_until_the_move_is_made(new_phone):
    tab = new_phone()
    match = tab.sit(over_days(share(BOB, tab.player)))

    def play_while_hidden(ply):
        tab.page.evaluate("() => { isHidden = true; }")
        play_to(match, ply)
        tab.expect_ply(ply)

    play_while_hidden(1)
    play_while_hidden(2)
    assert tab.page.evaluate("() => shown") == 0
    ask_for_alerts(tab, "only while the table is open in a tab")
    play_while_hidden(3)
    tab.page.wait_for_function("() => shown === 1")
    expect_shown(tab, ["Your turn · Cassino"])
    play_while_hidden(4)
    expect_shown(tab, [])


@pytest.mark.parametrize(
    ("script", "words"),
    [
        ("Object.defineProperty(Notification, 'permission', { value: 'denied' })", "are blocked"),
        ("Object.defineProperty(window, 'isSecureContext', { value: false })", "with HTTPS"),
        ("delete window.Notification; navigator.standalone = false", "Add to Home Screen"),
        ("delete window.Notification", "can’t show notifications"),
    ],
)
def test_a_browser_that_cannot_be_alerted_is_told_why(new_phone, script, words):
    tab = new_phone()
    tab.context.add_init_script(script)
    tab.sit(share(tab.player))
    ask_for_alerts(tab, words)


def test_the_link_in_a_mail_stops_mail_with_no_second_click(tab, user):
    Subscription.objects.create(user=user, language="en")
    tab.page.goto(stop_path(user.pk))
    expect(tab.page.get_by_text("You will get no more alerts by email.")).to_be_visible()
    assert not Subscription.objects.exists()


def test_a_timed_table_stays_awake_and_warns_whoever_is_to_move(new_tab):
    ann, bob = new_tab(PHONE), new_tab(PHONE)
    match = share(ann.player, bob.player)
    Match.objects.update(idle_limit=STRANGERS_LIMIT)
    for tab in (ann, bob):
        tab.context.add_init_script(RECORD_LOCKS_AND_NOTES)
        tab.sit(match)
        tab.page.get_by_role("timer").click()
    assert ann.page.evaluate("() => [locks, notes]") == [1, 0]

    let_pass(match, seconds=44)
    Match.objects.update(version=F("version") + 1)
    expect(ann.page.locator("[data-warning]")).to_be_visible()
    expect(ann.page.locator("#announcer p", has_text="Time is running out")).to_have_count(1)
    assert ann.page.evaluate("() => notes") > 0
    assert bob.page.evaluate("() => notes") == 0
    expect(bob.page.get_by_text("Time is running out")).to_have_count(0)

    play_to(match)
    ann.expect_phase("match-over")
    eventually(ann, lambda: ann.page.evaluate("() => locks"), 0)


@pytest.mark.parametrize(("locale", "heading"), [("en", "No connection"), ("es", "Sin conexión")])
def test_the_site_opens_offline_and_comes_back(new_tab, locale, heading):
    tab = new_tab(PHONE, locale=locale, service_workers="allow")
    tab.page.goto("/")
    tab.page.evaluate("async () => void (await navigator.serviceWorker.ready)")
    tab.context.route("**/*", lambda route: route.abort())
    tab.page.goto("/")
    expect(tab.page.locator("h1")).to_have_text(heading)
    assert tab.violations() == []
    tab.context.unroute("**/*")
    tab.page.get_by_role("link").click()
    expect(tab.page.locator("[data-places]")).to_be_visible()
