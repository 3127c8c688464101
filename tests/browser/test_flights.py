"""A move's card sets off before the server answers, and a drag can be backed out of."""

import pytest
from playwright.sync_api import expect

from tests.browser.tables import PHONE, bare_felt, centre
from tests.conftest import DEAL
from tests.matches import play, start

# Where a card is seen, in the last moment of one table and the first of the next.
WATCH = """code => {
    const face = document.querySelector(`[data-card="${code}"] .card`).innerHTML;
    const opacity = (at) => (at ? getComputedStyle(at).opacity * opacity(at.parentElement) : 1);
    window.seen = () =>
        [...document.querySelectorAll(`:is(#flight, .dragged, [data-card="${code}"]) > .card`)]
            .filter((card) => card.innerHTML === face && opacity(card) > 0.5)
            .map((card) => card.getBoundingClientRect())
            .map(({ x, y, width }) => [x + width / 2, y + width * 0.7]);
    window.moments = [];
    for (const type of ["htmx:beforeSwap", "htmx:afterSettle"]) {
        addEventListener(type, ({ target }) => target.id === "table" && moments.push(seen()));
    }
    htmx.config.timeout = 0;
    // So slow that only the test moves a card on.
    document.documentElement.style.setProperty("--beat", "10000000ms");
}"""
ADVANCE = """share => document.getAnimations().forEach((animation) => {
    const { endTime } = animation.effect.getComputedTiming();
    if (endTime < Infinity) animation.currentTime = share * endTime;
})"""


@pytest.fixture
def tab(new_tab):
    return new_tab(PHONE, has_touch=True, reduced_motion="no-preference")


def watch(tab, code):
    """Returns where the card lies in the hand."""
    tab.page.evaluate(ADVANCE, 1)
    expect(tab.page.locator("#flight > *")).to_have_count(0)
    tab.page.evaluate(WATCH, code)
    return seen(tab)


def seen(tab):
    (place,) = tab.page.evaluate("() => seen()")
    return place


def near(place, pixels=2):
    return pytest.approx(place, abs=pixels)


def send_unanswered(tab, notation):
    held = []
    tab.page.route("**/move/", lambda route: held.append(route), times=1)
    tab.select(notation.split()[-2 if notation.startswith("build") else 1])
    with tab.page.expect_request("**/move/"):
        tab.offer(notation).click()
    expect(tab.page.locator("[data-sending]")).to_be_attached()
    return held[0]


def is_on_felt(tab, place):
    felt = tab.page.locator(".felt").bounding_box()
    return felt["y"] < place[1] < felt["y"] + felt["height"]


@pytest.mark.parametrize(
    ("code", "move", "flown"),
    [
        ("KD", "capture KD KC", 0),
        ("KD", "capture KD KC", 1),
        ("TD", "trail TD", 0.3),
        ("3H", "build 8 3H 5H", 1),
    ],
)
def test_a_card_flies_on_from_wherever_the_answer_finds_it(tab, code, move, flown):
    tab.sit(deal="8S 3H KD TD / 9C 2H 4D QS / 5H KC 9D JC")
    watch(tab, code)
    answer = send_unanswered(tab, move)
    tab.page.evaluate(ADVANCE, flown)
    place = seen(tab)
    assert is_on_felt(tab, place) or flown < 1
    answer.continue_()
    tab.expect_ply(1)
    assert tab.page.evaluate("() => moments.at(-1)") == [near(place)]


def test_a_trailed_card_waits_where_it_will_lie(tab):
    tab.prefer(explain="off")
    tab.sit(deal=DEAL)
    watch(tab, "KD")
    answer = send_unanswered(tab, "trail KD")
    tab.page.evaluate(ADVANCE, 1)
    place = seen(tab)
    answer.continue_()
    tab.expect_ply(1)
    assert centre(tab.card("KD")) == near(tuple(place), 10)


@pytest.mark.parametrize("outcome", ["stale", "refused", "server error", "offline"])
def test_a_card_that_is_not_played_flies_back(tab, outcome):
    match = tab.sit(deal=DEAL)
    home = watch(tab, "KD")
    answer = send_unanswered(tab, "trail KD")
    tab.page.evaluate(ADVANCE, 1)
    place = seen(tab)
    if outcome in ("server error", "offline"):
        tab.page.route("**/move/", lambda route: route.fulfill(status=503))
    if outcome == "stale":
        play(match, "trail TD", "trail QS")
        answer.continue_()
    elif outcome == "refused":
        answer.continue_(post_data=answer.request.post_data.replace("trail", "capture"))
    elif outcome == "server error":
        answer.fulfill(status=503)
    else:
        answer.abort()
    tab.page.wait_for_function(
        "() => !document.querySelector('[data-sending]') || connection.textContent"
    )
    assert is_on_felt(tab, place)
    assert seen(tab) == near(place)
    tab.page.evaluate(ADVANCE, 1)
    assert seen(tab)[1] == near(home[1], 25)
    tab.errors = [error for error in tab.errors if not error.startswith("htmx:")]


def test_with_reduced_motion_the_card_waits_in_the_hand(new_tab):
    tab = new_tab(PHONE)
    tab.sit(deal=DEAL)
    watch(tab, "KD")
    answer = send_unanswered(tab, "trail KD")
    assert tab.page.locator("#flight > *").count() == 0
    assert not is_on_felt(tab, seen(tab))
    answer.continue_()


def hold_over_felt(tab):
    tab.page.mouse.move(*centre(tab.card("KD")))
    tab.page.mouse.down()
    tab.page.mouse.move(*bare_felt(tab), steps=2)
    expect(tab.page.locator(".dragged")).to_be_attached()


def test_a_dropped_card_sets_off_from_the_drop(tab):
    tab.sit(deal=DEAL)
    watch(tab, "KD")
    hold_over_felt(tab)
    place = seen(tab)
    tab.page.mouse.up()
    tab.expect_ply(1)
    assert seen(tab) == near(place, 5)


def expect_put_back(tab):
    assert tab.page.locator(".dragged, .is-dragged, .is-target, [data-sending]").count() == 0
    assert (tab.selected(), tab.posts) == (set(), [])


def sit_and_listen(tab, match=None):
    match, tab.posts = tab.sit(match, deal=DEAL), []
    tab.page.on("request", lambda request: "/move/" in request.url and tab.posts.append(request))
    watch(tab, "KD")
    return match


WAYS_OUT = {
    "escape": lambda tab: tab.page.keyboard.press("Escape"),
    "the hand": lambda tab: tab.page.mouse.move(*centre(tab.card("8S"))),
    "outside": lambda tab: tab.page.mouse.move(2, 2),
    "right click": lambda tab: [
        tab.page.mouse.down(button="right"),
        tab.page.mouse.up(button="right"),
    ],
    "blur": lambda tab: tab.page.evaluate("() => dispatchEvent(new Event('blur'))"),
}


@pytest.mark.parametrize("way", WAYS_OUT)
def test_backing_out_of_a_drag_sends_nothing_and_the_next_drag_works(tab, way):
    sit_and_listen(tab)
    hold_over_felt(tab)
    WAYS_OUT[way](tab)
    if way not in ("the hand", "outside"):
        tab.page.mouse.move(*centre(tab.card("JC")))
        tab.page.mouse.move(*bare_felt(tab))
    tab.page.mouse.up()
    expect_put_back(tab)

    tab.page.evaluate(ADVANCE, 1)
    hold_over_felt(tab)
    tab.page.mouse.up()
    tab.expect_ply(1)


@pytest.mark.parametrize("way", ["second finger", "cancelled"])
def test_backing_out_of_a_drag_by_touch(tab, way):
    sit_and_listen(tab)
    session = tab.context.new_cdp_session(tab.page)

    def touch(kind, *points):
        touches = [{"x": x, "y": y, "id": id_} for id_, (x, y) in enumerate(points)]
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})

    touch("touchStart", centre(tab.card("KD")))
    touch("touchMove", bare_felt(tab))
    expect(tab.page.locator(".dragged")).to_be_attached()
    if way == "second finger":
        touch("touchStart", bare_felt(tab), centre(tab.card("8S")))
    touch("touchEnd" if way == "second finger" else "touchCancel")
    expect(tab.page.locator(".dragged")).not_to_be_attached()
    expect_put_back(tab)


def test_a_finger_that_rests_on_a_card_can_still_drag_it(tab):
    tab.sit(deal=DEAL)
    session = tab.context.new_cdp_session(tab.page)

    def touch(kind, *points):
        touches = [{"x": x, "y": y} for x, y in points]
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})

    touch("touchStart", centre(tab.card("KD")))
    opens_a_menu = tab.card("KD").evaluate(
        """card => card.dispatchEvent(
          new PointerEvent("contextmenu", { pointerType: "touch", bubbles: true, cancelable: true })
        )"""
    )
    touch("touchMove", bare_felt(tab))
    expect(tab.page.locator(".dragged")).to_be_attached()
    touch("touchEnd")
    expect(tab.page.locator('.felt [data-card="KD"]')).to_be_visible()
    assert not opens_a_menu


def test_a_move_under_a_drag_cancels_it(tab):
    match, held = start(tab.player, deal=DEAL), []
    play(match, "trail TD")
    tab.page.route("**/continue/", lambda route: held.append(route))
    with tab.page.expect_request("**/continue/"):
        sit_and_listen(tab, match)
    hold_over_felt(tab)
    held[0].continue_()
    tab.expect_phase("your-turn")
    tab.page.mouse.up()
    expect_put_back(tab)


def test_an_unsteady_tap_still_chooses_its_card(tab):
    sit_and_listen(tab)
    x, y = centre(tab.card("KD"))
    tab.page.mouse.move(x, y)
    tab.page.mouse.down()
    tab.page.mouse.move(x + 12, y)
    tab.page.mouse.up()
    assert (tab.selected(), tab.posts) == ({"KD"}, [])
