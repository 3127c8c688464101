import gzip
import re

from playwright.sync_api import expect

from game.models import Match
from tests.browser.tables import PHONE
from tests.conftest import DEAL
from tests.matches import greedy, play, play_to, start, trailing


def winning(view):
    """The first seat plays well, and the other takes only a build of its own."""
    return greedy(view) if view.seat == 0 or view.builds else trailing(view)


# Low cards make the most sums, and so the most offers.
HEAVY_DEAL = "AS 3S 4S 5S / KS KH KD KC / AH AD 2H 2D"


def test_from_play_to_the_result_and_the_next_level_by_mouse(tab):
    tab.page.goto("/")
    tab.button("Play").click()
    tab.expect_phase("your-turn")
    tab.move_by_mouse()
    match = Match.objects.get()
    assert not match.seats.first().cut_by_server
    tab.wait_for_my_turn()

    play_to(match, 46, choose=winning)
    tab.page.reload()
    tab.move_by_mouse()
    expect(tab.page.get_by_role("row", name="Big Cassino")).to_be_visible()
    tab.button("Next round").click()
    tab.expect_ply(49)

    play_to(match, choose=winning)
    tab.page.reload()
    expect(tab.page.get_by_role("heading", name="You win")).to_be_visible()
    tab.button("Try Strong").click()
    expect(tab.page.locator(".others")).to_contain_text("strong")


def test_a_crowded_table_scrolls_inside_itself(new_tab):
    for size in (PHONE, (844, 390)):
        tab = new_tab(size)
        match = start(tab.player)
        play_to(match, 46, choose=trailing)
        tab.sit(match)
        assert (tab.page_overflow(), tab.misfits()) == ([0, 0], [])
        last = tab.page.locator(".loose .pick").last
        last.click()
        tab.button("Trail").click()
        expect(tab.page.locator("[data-remark]")).to_be_attached()
        expect(last).to_be_in_viewport()


def test_a_turn_without_javascript(new_tab):
    tab = new_tab(PHONE, java_script_enabled=False)
    match = tab.sit(deal=DEAL)
    tab.select("8S", "5H", "3C")
    tab.page.keyboard.press("Enter")
    expect(tab.page.locator("#prompt")).to_contain_text("Choose Capture, Build or Trail")
    tab.button("Capture").click()
    tab.button("Continue").click()
    tab.expect_ply(2)
    assert match.moves.first().notation == "capture 8S 3C 5H"


def test_preview_refusal_hint_and_clear(tab):
    match = tab.sit(deal=DEAL)
    tab.select("8S", "5H", "3C", "8D")
    expect(tab.button("Capture")).to_have_attribute("data-offer", "capture 8S 3C 5H 8D")
    tab.select("3C")
    expect(tab.page.locator("#prompt")).to_have_text("5 so far, 3 to go.")
    with tab.page.expect_response("**/move/"):
        tab.button("Capture").click()
    expect(tab.page.locator("[data-remark] #prompt")).to_contain_text("don't add up to 8")
    assert tab.selected() == {"8S", "5H", "8D"}

    tab.button("Hint").click()
    expect(tab.page.locator("[data-suggested]")).to_be_focused()
    tab.button("Clear Selection").click()
    expect(tab.page.locator("#prompt")).to_contain_text("Choose a card")
    assert (tab.selected(), match.moves.count()) == (set(), 0)


def test_with_offers_off_a_late_preview_never_overwrites_a_newer_one(tab):
    tab.prefer(offers="off")
    tab.sit(deal=DEAL)
    held = []
    tab.page.route("**/preview/", lambda route: held.append(route))
    with tab.page.expect_request("**/preview/"):
        tab.select("KD")
    tab.select("3H", "5H")
    with tab.page.expect_request("**/preview/"):
        held[0].continue_()
    expect(tab.button("Trail")).to_have_text("Trail")
    tab.page.wait_for_timeout(100)
    held[1].continue_()
    expect(tab.button("Build")).to_have_text("Build 8")
    expect(tab.page.locator("[data-offer], .is-lit")).to_have_count(0)


def test_undo_against_a_stale_tab(tab):
    match = tab.sit(deal=DEAL)
    stale = tab.context.new_page()
    stale.goto(match.get_absolute_url())
    tab.select("KD")
    tab.button("Trail").click()
    tab.expect_ply(2)
    tab.move_by_mouse()
    tab.expect_ply(4)
    # A locator would start again if the table were redrawn between the clicks.
    undo = tab.button("Undo").bounding_box()
    tab.page.mouse.dblclick(
        undo["x"] + undo["width"] / 2, undo["y"] + undo["height"] / 2, delay=100
    )
    tab.expect_ply(2)
    expect(tab.page.locator("#announcer")).to_contain_text("last choice. Your hand: 3 of hearts")
    tab.button("Undo").click()
    tab.expect_ply(0)

    stale.locator('[data-card="KD"]').click()
    stale.locator('[data-offer="trail KD"]').click()
    expect(stale.locator("#prompt")).to_contain_text("That move was not played")
    assert match.moves.count() == 0
    tab.move_by_mouse()


def test_no_sound_is_saved_up_for_the_first_gesture(tab):
    tab.prefer(sound="on")
    tab.page.add_init_script(
        "window.notes = 0; OscillatorNode.prototype.stop = () => { window.notes++ }"
    )
    match = start(tab.player, deal=DEAL)
    play(match, "trail KD")
    tab.sit(match)
    tab.expect_ply(2)
    assert tab.page.evaluate("() => notes") == 0
    tab.move_by_mouse()
    tab.page.wait_for_function("() => notes > 0")


def test_minas_capture_is_shown_before_it_leaves(new_tab):
    tab = new_tab(reduced_motion="no-preference")
    tab.prefer(pace="relaxed")
    # Her only good move sweeps the table.
    match = start(tab.player, levels=("expert",), deal="8S 3H KD AD / TC KS KH KC / TD 4D 3D 2S")
    play(match, "trail AD")
    tab.sit(match)
    tab.expect_ply(2)
    expect(tab.page.locator("#flight .card")).to_have_count(6)
    expect(tab.page.locator("#flight")).to_have_text(re.compile("Sweep!"))
    expect(tab.page.locator("#flight .card")).to_have_count(0)
    expect(tab.page.locator(".recent")).to_contain_text("Mina took 4♦+3♦+2♠+A♦ and 10♦ with 10♣")


def test_settings_apply_at_once_and_persist(tab):
    tab.sit(deal=DEAL)
    tab.page.get_by_role("link", name="Settings").click()
    tab.page.get_by_label("Four colours").check()
    expect(tab.card("8D").locator(".card")).to_have_css("color", "rgb(21, 86, 184)")
    tab.page.get_by_role("radiogroup", name="Sound").get_by_label("On").check()
    tab.page.get_by_role("radiogroup", name="Offer moves").get_by_label("Off").check()
    expect(tab.page.locator("[data-offer]")).to_have_count(0)
    tab.page.reload()
    expect(tab.page.locator("html")).to_have_attribute("data-deck", "four")
    tab.move_by_mouse()


def test_a_heavy_deal_weighs_under_115_kb_at_first_and_9_kb_a_turn(tab):
    responses = []
    tab.page.on("response", lambda response: responses.append(response))
    tab.sit(deal=HEAVY_DEAL)
    tab.page.wait_for_load_state("networkidle")
    assert all(response.url.startswith(tab.base_url) for response in responses)
    page, *files = responses
    assert len(files) > 10
    # Unlike this one, the real server has compressed its static files.
    static = sum(len(gzip.compress(file.body())) for file in files)
    assert int(page.headers["content-length"]) + static < 115_000

    responses.clear()
    tab.select("AS")
    tab.offer("trail AS").click()
    tab.wait_for_ply(2)
    assert len(responses) == 2
    assert sum(int(answer.headers["content-length"]) for answer in responses) < 9_000
