import re

from playwright.sync_api import expect

from game import engine
from game.engine.cards import each
from game.models import Match
from game.services.matches.joining import join_match
from game.services.matches.phrases import say_phrase
from game.services.matches.starting import Entry, Setup, start_match
from game.wording.cards import card_name
from tests.matches import guest_with, state_of

TABLET = (820, 1180)
# The score names every prize that is still to be won, wherever it is.
WITHOUT_THE_SCORE = """body => {
    const copy = body.cloneNode(true);
    copy.querySelectorAll("#so-far, svg").forEach((part) => part.remove());
    return copy.outerHTML;
}"""


def hands_in(tab, match):
    """The seats of whose cards the document has any trace, drawn or spoken."""
    said = tab.page.locator("body").evaluate(WITHOUT_THE_SCORE)
    drawn = set(re.findall(r'data-card="(..)"', said))
    return [
        number
        for number, hand in enumerate(state_of(match).replay.state.hands)
        if any(engine.write_card(card) in drawn or card_name(card) in said for card in each(hand))
    ]


def test_a_round_at_one_tablet(new_tab):
    tab = new_tab(TABLET, has_touch=True)
    tab.page.goto("/friends/")
    tab.page.get_by_role("link", name="At one device").click()
    tab.page.get_by_label("Your name").fill("Ada")
    tab.page.get_by_label("Second player’s name").fill("Bea")
    tab.page.get_by_label("One round").check()
    expect(tab.page.locator("#summary")).to_contain_text("one round")
    tab.button("Start match").click()
    tab.expect_phase("handover")
    tab.hurry()
    match = Match.objects.get()
    assert (tab.violations(), tab.misfits()) == ([], [])

    for ply in range(48):
        tab.expect_phase("handover")
        expect(
            tab.page.get_by_role("heading", name=f"{['Ada', 'Bea'][ply % 2]}’s turn")
        ).to_be_visible()
        assert hands_in(tab, match) == []
        tab.button("Show my cards").click()
        tab.expect_phase("your-turn")
        assert hands_in(tab, match) == [ply % 2]
        if ply == 3:
            tab.from_menu("Fair deal")
            tab.page.wait_for_url("**/fair-deal/")
            tab.page.go_back()
            tab.expect_phase("handover")
            assert hands_in(tab, match) == []
            tab.button("Show my cards").click()
            tab.expect_phase("your-turn")
        tab.move_by_mouse()

    expect(tab.page.locator("#outcome-title")).to_have_text(re.compile("(Ada|Bea) wins|Round 1"))
    tab.page.goto(f"{match.get_absolute_url()}fair-deal/")
    expect(tab.page.locator("[data-check=passed]").first).to_be_visible()
    expect(tab.page.locator("[data-check=failed]")).to_have_count(0)


def test_a_friends_phrase_leaves_the_hand_and_its_chosen_card(new_tab):
    tab = new_tab(TABLET)
    setup = Setup(engine.Rules(players=3), ("here", "open"), names=("Bea", ""))
    match = start_match(entry=Entry(tab.player), setup=setup)
    join_match(state=state_of(match), entry=Entry(guest_with("c")))
    tab.sit(match)
    tab.button("Show my cards").click()
    tab.page.locator(".hand label").first.click()
    (chosen,) = tab.selected()
    say_phrase(state=state_of(match), seat=match.seats.last(), phrase="hello")
    expect(tab.page.locator(".talk__phrase")).to_be_visible()
    assert (hands_in(tab, match), tab.selected()) == ([0], {chosen})
    tab.page.reload()
    tab.expect_phase("handover")
