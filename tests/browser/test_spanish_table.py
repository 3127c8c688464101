"""The table in Spanish: its screens on a phone, its keys, and an English reader across from it."""

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from game.models import Match
from game.services.matches.resigning import resign
from tests.browser.journeys import assert_fits, visit
from tests.browser.tables import PHONE
from tests.browser.test_screens import casual
from tests.conftest import DEAL
from tests.matches import (
    guest_with,
    let_pass,
    play,
    play_to,
    share,
    stack_deck,
    start,
    state_of,
    won_by,
)
from tests.review.reviews import SWEEP_ON_OFFER, TRAILS, abandon, reviewed

OTHERS = [guest_with(name)._replace(name=name) for name in ("María del Carmen", "Inés", "Bo")]


def settled(tab, screen):
    tab.page.wait_for_function("() => !document.querySelector('.htmx-request')")
    yield screen


def previewed(tab, *codes):
    with tab.page.expect_response("**/preview/"):
        tab.select(*codes)
    yield from settled(tab, f"choosing {' '.join(codes)}")


def pressing(tab, selector):
    with tab.page.expect_response(lambda response: response.request.method == "POST"):
        tab.page.locator(selector).click()
    yield from settled(tab, selector)


def dialogs(tab, *names):
    for name in names:
        if not (opener := tab.page.locator(f'[data-opens="{name}"]:visible')).count():
            tab.page.locator(".menu summary").click()
        opener.first.click()
        expect(tab.page.locator(f"#{name}")).not_to_contain_text("Cargando")
        yield from settled(tab, name)
        tab.page.keyboard.press("Escape")


def playing(tab):
    match = tab.sit(deal=DEAL)
    yield "a first turn"
    tab.select("8S")
    yield "offers"
    yield from previewed(tab, "5H")
    yield from previewed(tab, "JC")
    yield from pressing(tab, "#capture")
    yield from pressing(tab, "#hint")
    tab.page.locator(".menu summary").click()
    yield "the menu"
    yield from dialogs(tab, "restart", "keys", "rules", "settings")

    match = start(tab.player, deal="8S 3H AH TD / 9C 2H 4D QS / 5H 7C 8D 2S")
    play(match, "build 8 3H 5H 8D", "build 9 2H 7C")
    tab.sit(match)
    tab.select("AH")
    yield "builds"
    yield from dialogs(tab, "moves")
    tab.sit(deal="2S 9H 8S TD / 9C 2H 4D QS / 7H 8D 6C 2C")
    tab.select("2S")
    yield "six offers"


def more_seats(tab):
    for settings in ({"players": 3}, {"players": 4}, {"players": 4, "partners": True}):
        match = start(tab.player, deal=DEAL, **settings)
        play_to(match, 24, choose=casual)
        tab.sit(match)
        yield from pressing(tab, "#hint")
        play_to(match, 48, choose=casual)
        tab.sit(match)
        yield "a round's end"


def results(tab):
    for settings in ({}, {"players": 4, "partners": True, "spades": "each"}):
        match = start(tab.player, deal=DEAL, target=1, **settings)
        play_to(match, choose=won_by(0))
        tab.sit(match)
        yield "a win"
        tab.page.locator(".sheet__more > summary").click()
        yield "its score sheet"


def with_people(tab):
    tab.sit(share(tab.player, players=4, partners=True))
    yield "waiting"
    match = share(tab.player, *OTHERS, players=4, partners=True, target=1)
    stack_deck(match, DEAL)
    play_to(match, 21, choose=casual)
    let_pass(match, minutes=6)
    tab.sit(match)
    yield "someone away"
    tab.page.locator(".menu summary").click()
    yield "the menu"
    yield from dialogs(tab, "leave", "end", "say", "onlookers")
    play_to(match)
    tab.sit(match)
    yield "the result"

    theirs = share(*OTHERS[:2])
    Match.objects.update(allows_onlookers=True)
    stack_deck(theirs, DEAL)
    play_to(theirs, 9)
    yield from visit(tab, "watch", of=[theirs.id])
    tab.sit(match := share(OTHERS[0], tab.player))
    state = state_of(match)
    resign(state=state, seat=state.seats[0], by=state.seats[0])
    tab.expect_phase("match-over")
    yield "a resignation"


def looking_back(tab):
    match = abandon(start(tab.player, deal=SWEEP_ON_OFFER), *TRAILS[:3])
    reviewed(match)
    yield from visit(tab, "review", of=[match.id])
    yield from visit(tab, "replay", of=[match.id, 1])
    yield from visit(tab, "analysis", of=[match.id, 0])
    tab.select("TD")
    with tab.page.expect_response(f"**{reverse('analysis', args=[match.id, 0])}"):
        tab.page.locator("#trail").click()
    yield from settled(tab, "the same mistake")

    match = start(tab.player, deal=DEAL, target=1)
    play_to(match)
    reviewed(match)
    yield from visit(tab, "review", "scores", "share", "fair-deal", of=[match.id])
    yield from visit(tab, "replay", of=[match.id, 48])


JOURNEYS = [playing, more_seats, results, with_people, looking_back]


@pytest.fixture
def tab(new_tab):
    return new_tab(PHONE, locale="es-DO")


@pytest.mark.parametrize("journey", JOURNEYS)
def test_nothing_is_cut_off(tab, journey):
    assert_fits(tab, journey)


def test_live_news_and_the_turns_chime_reach_each_reader(new_tab, tab):
    bob = new_tab(PHONE, locale="en-US")
    match = share(tab.player._replace(name="Inés"), bob.player._replace(name="Bob"))
    stack_deck(match, DEAL)
    tab.prefer(sound="on")
    tab.page.add_init_script(
        "window.notes = []; OscillatorNode.prototype.stop = function () {"
        " notes.push(this.frequency.value) }"
    )
    for reader in (tab, bob):
        reader.sit(match)

    tab.select("KD")
    tab.button("Tirar").click()
    expect(bob.page.locator(".recent")).to_contain_text("Inés trailed K♦")
    expect(bob.page).to_have_title("Your turn · Cassino")
    expect(tab.page).to_have_title("Esperando · Cassino")
    assert 880 not in tab.page.evaluate("() => notes")

    bob.select("QS")
    bob.button("Trail").click()
    expect(tab.page.locator("#announcer")).to_contain_text("Bob tiró reina de picas. Te toca.")
    expect(tab.page).to_have_title("Tu turno · Cassino")
    assert 880 in tab.page.evaluate("() => notes")
    assert tab.violations() == []


def test_open_pages_keep_their_language_when_another_tab_changes_it(new_tab, tab):
    match = share(tab.player, OTHERS[2])
    stack_deck(match, DEAL)
    tab.sit(match)
    lobby, settings = tab.context.new_page(), tab.context.new_page()
    lobby.goto(reverse("lobby"))
    settings.goto(reverse("preferences"))
    settings.locator("main").get_by_role("button", name="English").click()
    expect(settings.locator("html")).to_have_attribute("lang", "en")

    tab.select("KD")
    tab.button("Tirar").click()
    expect(tab.page.locator(".recent")).to_contain_text("Tú tiraste K♦")
    play(match, "trail QS")
    expect(tab.page.locator(".recent")).to_contain_text("Bo tiró Q♠")
    new_tab().page.goto(lobby.url)
    expect(lobby.locator("[data-live]")).to_contain_text("Hay 1 persona más aquí")

    tab.page.reload()
    expect(tab.page.locator(".recent")).to_contain_text("Bo trailed Q♠")


def test_the_keys_and_the_scripts_own_text_are_spanish(tab):
    match = tab.sit(deal=DEAL)
    tab.page.keyboard.press("s")
    expect(tab.page.locator("#announcer")).to_contain_text("Tu mano: 3 de corazones")

    tab.select("3H", "5H")
    expect(tab.page.locator("#prompt")).to_contain_text("Forma 8")
    tab.page.route("**/move/", lambda route: route.fulfill(status=503), times=1)
    tab.page.keyboard.press("f")
    expect(tab.page.locator("#connection")).to_contain_text("Tu jugada se enviará de nuevo")
    tab.wait_for_ply(1)
    assert match.moves.first().notation == "build 8 3H 5H"
