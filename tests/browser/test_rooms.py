import re

from playwright.sync_api import expect

from game.models import Match, Room, Status
from tests.browser.tables import PHONE
from tests.matches import play_to, state_of
from tests.rooms.rooms import NAMES


def pairs(matches):
    return {frozenset(seat.name for seat in state_of(match).seats) for match in matches}


def says_here_from_a_table(response):
    return response.request.post_data == "state=here" and "/matches/" in response.frame.url


def take_seats(tabs):
    for tab in tabs:
        # The table's page says that they are here, and only then can it say that they have gone.
        with tab.page.expect_response(says_here_from_a_table):
            tab.button("Take my seat").click()
        tab.page.wait_for_selector("[data-phase]:not([data-phase=match-over])")
    return list(Match.objects.filter(status=Status.LIVE))


def test_six_people_through_two_rounds_with_one_leaving_and_one_watching(new_tab):
    host, *guests = everyone = [new_tab(PHONE) for _ in range(6)]
    host.page.goto("/rooms/")
    host.page.get_by_label("Your name").fill(NAMES[0])
    host.button("Open a room").click()
    host.page.get_by_label("Length").select_option("One round")
    for tab, name in zip(guests, NAMES[1:], strict=False):
        tab.page.goto("/rooms/")
        tab.page.get_by_label("Your name").fill(name)
        tab.page.get_by_label("Room code").fill(Room.objects.get().spaced_code.lower())
        tab.button("Enter").click()
    expect(host.page.get_by_text("Here now: 6 of 6")).to_be_visible()

    host.button("Seat everyone").click()
    expect(host.button("Swap the two ticked")).to_be_visible()
    assert (host.violations(), host.page_overflow()[0]) == ([], 0)
    first = take_seats(everyone)
    assert len(pairs(first)) == 3
    for match in first:
        play_to(match)
        assert match.rules.target == 1

    leaver, watcher = everyone.pop(), everyone.pop()
    for tab in (leaver, watcher):
        tab.page.goto("/credit/")
    host.page.get_by_role("link", name="Back to the room").click()
    expect(host.page.get_by_text("Here now: 4 of 6")).to_be_visible()
    host.button("Seat everyone").click()
    second = take_seats(everyone)
    assert (len(second), pairs(first) & pairs(second)) == (2, set())

    watcher.page.goto(Room.objects.get().get_absolute_url())
    watcher.page.get_by_role("link", name=re.compile("Ada.*Watch|Watch.*Ada")).click()
    own = next(match for match in second if state_of(match).seat_of(host.player))
    play_to(own, 3)
    watcher.expect_ply(3)
    expect(watcher.page.locator(".hand [data-card]")).to_have_count(0)
    assert (watcher.violations(), watcher.page_overflow()) == ([], [0, 0])
    for match in second:
        play_to(match)
    watcher.page.get_by_role("link", name="Back to the room").click()
    expect(watcher.page.get_by_role("row", name=re.compile(r"\d of 2 \d of 2"))).to_have_count(4)


def test_a_stranger_is_called_from_mina_and_hears_a_phrase(new_tab, monkeypatch):
    goodbyes = []
    monkeypatch.setattr("game.pages.rooms.views.room.mark_gone", lambda **who: goodbyes.append(who))
    ada, bea = new_tab(PHONE), new_tab(PHONE)
    for tab in (ada, bea):
        tab.page.goto("/lobby/")
    ada.button("Find an opponent").click()
    ada.button("Play Mina meanwhile").click()
    ada.expect_phase("your-turn")
    assert ada.page_overflow() == [0, 0]
    expect(bea.page.get_by_role("link", name=re.compile("Join"))).to_be_visible()
    bea.page.get_by_label("Your name").fill("Bea")
    bea.button("Find an opponent").click()
    ada.page.get_by_role("link", name="Your table is ready").click()
    expect(ada.page.get_by_role("timer")).to_have_text(re.compile(r"^[345]\d$"))
    bea.page.get_by_role("link", name="Say").click()
    bea.button("Well played").click()
    expect(ada.page.locator(".talk")).to_contain_text("Bea: “Well played”")
    assert ada.misfits() == []
    # Anyone who had pressed just after a goodbye would have closed Ada's table.
    assert goodbyes == []

    # As when muting comes while a poll is held.
    ada.page.evaluate("() => (document.documentElement.dataset.phrases = 'off')")
    bea.page.get_by_role("link", name="Say").click()
    bea.button("Hello").click()
    expect(ada.page.locator(".talk__phrase")).to_contain_text("Hello")
    ada.page.wait_for_timeout(300)
    assert "Hello" not in ada.page.locator("#announcer").text_content()


def test_the_warning_of_a_lost_connection_does_not_wait_for_news_to_go(tab):
    tab.page.goto("/lobby/")
    tab.page.route("**/poll/*", lambda route: route.abort())
    expect(tab.page.get_by_text("The connection is lost")).to_be_visible()
    with tab.page.expect_request("**/poll/*") as retry:
        tab.page.evaluate("() => dispatchEvent(new Event('online'))")
    assert "wait" not in retry.value.url


def test_a_tick_does_not_pass_to_another_seat_when_the_list_changes(tab):
    tab.page.goto("/lobby/")
    ticks = tab.page.evaluate("""async () => {
      const { patchNode } = await import("/static/js/site/patch.js");
      const box = (value) =>
        Object.assign(document.createElement("input"), { type: "checkbox", value });
      return ["Ada", "Bea"].map((fresh) => {
        const old = Object.assign(box("Ada"), { checked: true });
        patchNode(old, box(fresh));
        return old.checked;
      });
    }""")
    assert ticks == [True, False]


def test_a_seeker_is_called_from_a_page_that_is_not_the_lobbys(new_tab):
    seeker, other = new_tab(PHONE), new_tab()
    seeker.page.goto("/lobby/")
    seeker.button("Find an opponent").click()
    seeker.page.goto("/puzzles/")
    expect(seeker.page.get_by_text("You will be called")).to_be_visible()
    assert (seeker.violations(), seeker.page_overflow()[0]) == ([], 0)
    other.page.goto("/lobby/")
    expect(other.page.get_by_text("1 other person is here")).to_be_visible()
    other.button("Find an opponent").click()
    seeker.page.get_by_text("Your table is ready").click()
    seeker.expect_phase("your-turn")
