"""Playing by the offers: by taps, and by dragging."""

import pytest
from playwright.sync_api import expect

from game import engine
from tests.browser.tables import PHONE, bare_felt, centre
from tests.conftest import DEAL
from tests.matches import play, start, state_of

GOLD = "rgb(227, 190, 110)"


def lit(tab):
    return set(tab.page.eval_on_selector_all(".is-lit input", "all => all.map(i => i.value)"))


def drag(tab, code, to):
    tab.page.mouse.move(*centre(tab.card(code)))
    tab.page.mouse.down()
    tab.page.mouse.move(*to, steps=2)
    tab.page.mouse.up()


def drag_by_touch(tab, code, to):
    session, start = tab.context.new_cdp_session(tab.page), centre(tab.card(code))
    for kind, points in [("touchStart", [start]), ("touchMove", [to]), ("touchEnd", [])]:
        touches = [{"x": x, "y": y} for x, y in points]
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})


def largest_move(match):
    moves = engine.candidate_moves(state_of(match).replay.view())
    return max(moves, key=lambda move: move.taken.bit_count())


def test_a_round_by_offers_takes_few_taps_and_asks_nothing(new_tab):
    tab = new_tab(PHONE, has_touch=True, reduced_motion="no-preference")
    match, taps, asked = tab.sit(deal=DEAL), 0, []
    tab.page.on("request", lambda request: asked.append(request.url.split("/")[-2]))
    tab.hurry()
    while tab.wait_for_my_turn() == "your-turn":
        move, ply = largest_move(match), match.moves.count()
        if tab.selected():
            # With the pauses dropped, this offer would pass for a double tap on the last one.
            tab.page.wait_for_timeout(500)
        else:
            tab.card(engine.write_card(move.card)).tap()
            taps += 1
        assert (tab.page_overflow(), tab.misfits()) == ([0, 0], [])
        tab.offer(engine.write_move(move)).tap()
        taps += 1
        tab.wait_for_ply(ply + 1)
    assert match.moves.count() == 48
    assert taps / 24 <= 1.8
    assert "preview" not in asked


def test_a_card_lights_what_it_takes_and_a_second_tap_puts_it_down(tab):
    tab.sit(deal=DEAL)
    expect(tab.button("Capture")).not_to_have_css("background-color", GOLD)
    tab.select("8S")
    assert (lit(tab), tab.offers()) == ({"5H", "3C", "8D"}, ["capture 8S 3C 5H 8D", "trail 8S"])
    expect(tab.button("Capture")).to_have_css("background-color", GOLD)
    expect(tab.button("Trail")).not_to_have_css("background-color", GOLD)

    tab.select("8D")
    assert tab.offers() == ["capture 8S 8D"]
    tab.select("8D", "8S")
    assert (tab.selected(), lit(tab), tab.offers()) == (set(), set(), [])


def test_a_tap_counts_though_the_table_is_replaced_under_it(tab):
    match, held = start(tab.player, deal=DEAL), []
    play(match, "trail KD")
    tab.page.route("**/continue/", lambda route: held.append(route))
    with tab.page.expect_request("**/continue/"):
        tab.sit(match)
    tab.page.mouse.move(*centre(tab.card("8S")))
    tab.page.mouse.down()
    held[0].continue_()
    tab.expect_phase("your-turn")
    tab.page.mouse.up()
    assert tab.selected() == {"8S"}
    assert "trail 8S" in tab.offers()


def test_a_round_by_dragging(tab):
    match = tab.sit(deal=DEAL)
    tab.hurry()
    while tab.wait_for_my_turn() == "your-turn":
        move, ply = largest_move(match), match.moves.count()
        taken, notation = engine.write_cards(move.taken), engine.write_move(move)
        drag(
            tab,
            engine.write_card(move.card),
            centre(tab.card(taken[0])) if taken else bare_felt(tab),
        )
        if tab.page.get_by_text("Choose which").count():
            tab.offer(notation).click()
        tab.wait_for_ply(ply + 1)
        assert match.moves.get(ply=ply).notation == notation
    assert match.moves.count() == 48


@pytest.mark.parametrize("how", [drag, drag_by_touch])
def test_a_drop_that_could_mean_two_moves_lets_the_player_pick(new_tab, how):
    tab = new_tab(PHONE, has_touch=True)
    match = tab.sit(deal="4S 8S KD QD / 9C 2H 4D QS / 4H KC JD JC")
    how(tab, "4S", centre(tab.card("4H")))
    expect(tab.page.locator("#prompt")).to_contain_text("Choose which")
    assert (tab.offers(), match.moves.count()) == (["capture 4S 4H", "build 8 4S 4H"], 0)

    tab.button("Clear Selection").click()
    how(tab, "KD", centre(tab.card("JD")))
    expect(tab.page.locator("#prompt")).to_contain_text("A king takes only another king")
    tab.button("Clear Selection").click()
    how(tab, "KD", centre(tab.card("KC")))
    tab.wait_for_ply(1)
    assert match.moves.first().notation == "capture KD KC"


def test_cards_that_a_drop_or_a_hint_chose_do_not_join_the_next_move(tab):
    match = tab.sit(deal=DEAL)
    tab.button("Hint").click()
    expect(tab.page.locator("[data-suggested]")).to_be_focused()
    tab.select("KD")
    assert tab.selected() == {"KD"}

    drag(tab, "8S", centre(tab.card("8D")))
    drag(tab, "3H", centre(tab.card("5H")))
    assert (tab.selected(), match.moves.count()) == ({"3H", "5H"}, 0)
    drag(tab, "KD", bare_felt(tab))
    tab.wait_for_ply(1)
    assert match.moves.first().notation == "trail KD"


def test_a_card_dropped_over_the_foot_of_its_target_is_not_trailed(new_tab):
    tab = new_tab((390, 844), has_touch=True)
    match = tab.sit(deal=DEAL)
    box = tab.card("3C").bounding_box()
    drag_by_touch(tab, "8S", (box["x"] + box["width"] / 2, box["y"] + box["height"] + 16))
    assert (tab.selected(), match.moves.count()) == ({"8S", "3C"}, 0)


@pytest.mark.parametrize("size", [(320, 568), (667, 340)])
def test_many_offers_move_nothing(new_tab, size):
    tab = new_tab(size)
    tab.sit(deal="2S 9H 8S TD / 9C 2H 4D QS / 7H 8D 6C 2C")
    before = tab.card("TD").bounding_box()
    tab.select("2S")
    assert (len(tab.offers()), tab.card("TD").bounding_box(), tab.misfits()) == (6, before, [])
