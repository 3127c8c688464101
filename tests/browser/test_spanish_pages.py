"""The lessons, the puzzles and the ways to a table fit a phone in Spanish."""

import pytest
from django.urls import reverse
from django.utils import timezone
from playwright.sync_api import expect

from game import engine
from game.engine import PRESETS, Rules
from game.lessons import lessons
from game.mina.advice.puzzles import Difficulty, puzzles
from game.models import DailyDeal, Match
from game.models.daily import PAR_ROUNDS
from game.services import transfers
from game.services.matches.resigning import resign
from game.services.matches.starting import Entry
from game.services.rooms import members
from game.services.rooms.lobby import find_opponent
from game.services.rooms.rule_sets import save_rules
from game.services.rooms.seating import seat_everyone
from tests.browser.journeys import assert_fits, visit
from tests.browser.tables import PHONE
from tests.conftest import DEAL
from tests.learn.puzzles import fields_of, mistake_in
from tests.matches import guest_with, let_pass, play_to, share, start, state_of, won_by
from tests.rooms.rooms import sit_down
from tests.users import make_user, signed_in

OTHERS = [guest_with(name)._replace(name=name) for name in ("María del Carmen", "Inés", "Bo")]
HOUSE = Rules(
    players=4, partners=True, spades="each", strict_builds=True, courts="any", open_builds=True
)


def send(tab, move):
    """Post the exercise's form, as its buttons would."""
    with tab.page.expect_navigation():
        tab.page.evaluate(
            """(fields) => {
              const form = document.getElementById("play");
              for (const input of form.querySelectorAll("[name=card], [name=table]")) {
                const chosen = [fields.card, ...fields.table];
                input.checked = chosen.includes(input.value.split(" ")[0]);
              }
              const action = { type: "hidden", name: "action", value: fields.action };
              form.append(Object.assign(document.createElement("input"), action));
              form.submit();
            }""",
            fields_of(move),
        )


def reading(tab):
    yield from visit(
        tab, "home", "friends", "learn", "you", "how-to-play", "lessons", "puzzles", "matches"
    )


def every_lesson(tab):
    for lesson in lessons().values():
        for number, step in enumerate(lesson.steps, start=1):
            tab.page.goto(reverse("lesson", args=[lesson.slug, number]))
            yield f"{lesson.slug} {number}"
            legal = engine.legal_moves(engine.Replay(step.state).view())
            others = [move for move in legal if move not in (*step.solutions, *step.replies)]
            for index, move in enumerate([*others[:1], *step.replies, step.solutions[0]]):
                send(tab, move)
                yield f"{lesson.slug} {number}, answer {index}"
    yield from visit(tab, "lessons")


def solving(tab):
    puzzle = next(one for one in puzzles().values() if one.difficulty is Difficulty.HARD)
    tab.page.goto(reverse("puzzle", args=[puzzle.id]))
    yield "a puzzle"
    for name, line in (("wrong", puzzle.obvious_line), ("right", puzzle.line)):
        for ply in range(0, len(line), 2):
            if tab.page.locator(".outcome").count():
                break
            send(tab, line[ply])
            tab.page.wait_for_selector("[data-phase=your-turn], .outcome")
            yield f"{name}, after ply {ply}"
        tab.page.locator(".sheet__foot button").first.click()
        tab.expect_phase("your-turn")

    mistake = mistake_in(start(tab.player, deal=DEAL))
    yield from visit(tab, "puzzles")
    yield from visit(tab, "puzzle-mistake", of=[mistake.id])
    send(tab, engine.parse_move("trail 8S"))
    yield "a mistake, missed"
    tab.page.locator("#reveal").click()
    tab.expect_phase("waiting")
    yield "a mistake, shown"


def choosing(tab):
    tab.page.goto("/new/?level=beginner")
    yield "new-match"
    tab.page.locator('[value="partnership"]').check()
    expect(tab.page.locator(".chair:visible")).to_have_count(4)
    yield "new-match"
    saved = save_rules(player=tab.player, name="Las reglas de la abuela", rules=HOUSE)
    members.open_room(name="Los domingos", host=tab.player)
    yield from visit(tab, "rule-set", "play-rule-set", of=[saved.id])
    tab.set_cookie("sessionid", signed_in(make_user()).cookies["sessionid"].value)
    for query in ("friend", "listed", "rated=on"):
        tab.page.goto(f"/new/?{query}")
        yield query
    yield from visit(tab, "home", "lobby")


def coming_and_going(tab):
    play_to(start(tab.player, target=1), choose=won_by(0))
    yield from visit(tab, "home")
    yield from visit(tab, "restart", "drop", of=[start(tab.player).id])
    yield from visit(tab, "join", of=[share(*OTHERS[:2], **HOUSE.as_dict()).id])
    yield from visit(tab, "join", of=[share(*OTHERS[:2]).id])
    yield from visit(tab, "leave", of=[share(tab.player).id])
    theirs = share(*OTHERS[:2])
    token = transfers.link_token(guest=state_of(theirs).seats[1].guest)
    yield from visit(tab, "move-here", of=[token])

    match = share(tab.player, *OTHERS, players=4, partners=True)
    play_to(match, 21)
    let_pass(match, minutes=6)
    yield from visit(tab, "leave", "end", "other-browser", of=[match.id])
    yield from visit(tab, "home")
    state = state_of(match)
    resign(state=state, seat=state.mover, by=state.seats[0])
    yield from visit(tab, "home", "matches")


def meeting(tab):
    yield from visit(tab, "lobby", "rooms")
    for player in OTHERS:
        find_opponent(entry=Entry(player))
    yield from visit(tab, "lobby")
    yield from visit(tab, "room", of=["XXXXXX"])
    theirs = members.open_room(name="", host=OTHERS[0])
    yield from visit(tab, "room", of=[theirs.code])

    room = members.open_room(name="Los domingos", host=tab.player)
    for player in OTHERS[:2]:
        members.enter_room(room=room, player=player)
    yield from visit(tab, "room", of=[room.code])
    for seating_count, rules in enumerate([Rules(target=1), PRESETS["partnership"]]):
        seat_everyone(
            host=room.members.first(), rules=rules, level="casual", seating_count=seating_count
        )
        yield from visit(tab, "room", of=[room.code])
        for match in sit_down(room):
            play_to(match, 4 if seating_count else None)
    yield from visit(tab, "room", of=[room.code])
    yield from visit(tab, "room-manage", of=[room.id])
    tab.page.locator(".member summary").first.click()
    yield "a member"


def the_daily_deal(tab):
    today = timezone.now().date()
    DailyDeal.objects.create(date=today, par_margins=[2] * PAR_ROUNDS)
    yield from visit(tab, "daily")
    tab.page.locator("main .button--primary").click()
    tab.expect_phase("your-turn")
    yield from visit(tab, "daily", "home")
    play_to(match := Match.objects.get())
    tab.sit(match)
    expect(tab.page.locator("[data-copy]")).to_be_visible(timeout=60_000)
    yield "the result"
    yield from visit(tab, "daily", "home")


JOURNEYS = [reading, every_lesson, solving, choosing, coming_and_going, meeting, the_daily_deal]


@pytest.fixture
def tab(new_tab):
    return new_tab(PHONE, locale="es-DO", timezone_id="UTC")


@pytest.mark.parametrize("journey", JOURNEYS)
def test_nothing_is_cut_off(tab, journey):
    assert_fits(tab, journey)


@pytest.mark.parametrize("locale", ["sv-SE", "es-DO"])
@pytest.mark.parametrize("query", ["level=beginner", "friend"])
def test_every_seat_of_a_new_match_shows_above_start(new_tab, locale, query):
    tab = new_tab(PHONE, locale=locale)
    tab.set_cookie("last_new_match", "name=Ann")
    page = tab.page
    page.goto(f"/new/?{query}")
    for game in ("classic", "three-handed", "partnership"):
        page.locator(f'[name="game"][value="{game}"]').check()
        expect(page.locator(".chair:visible")).to_have_count(PRESETS[game].players)
        page.evaluate("() => scrollTo(0, 0)")
        boxes = [chair.bounding_box() for chair in page.locator(".chair:visible").all()]
        lowest = max(box["y"] + box["height"] for box in boxes)
        assert lowest <= page.locator(".start").bounding_box()["y"], game
    for shown in ("h1", ".own-game a"):
        expect(page.locator(shown)).to_be_in_viewport(ratio=1)
        assert page.locator(shown).bounding_box()["height"] > 16
