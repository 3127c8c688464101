"""The notes that explain each idea once, on a newcomer's own table."""

from dataclasses import replace

import pytest
from django.conf import settings
from django.test import Client
from django.utils import translation

from game.engine import PRESETS, Replay
from game.engine.rules import decided_by
from game.lessons import lessons
from game.lessons.ideas import TRADITION_SLUGS, Idea, untaught
from game.mina.advice.reasons import LONGEST
from game.models import LessonDone
from game.pages.table.presenters.notes import note_for
from game.wording.narration import CARD_LABEL, CARDS_BY_LABEL
from game.wording.text import unmarked, you
from tests.conftest import DEAL
from tests.engine.tables import position
from tests.matches import guest_of, play, play_to, start
from tests.mina.games import round_of
from tests.pages import HTMX, Page, post, visit
from tests.table.test_queries import queries_for
from tests.users import make_user, player_of, sign_up, signed_in

STOCK = " ".join(rank + suit for rank in "JQ" for suit in "HD")


def notes_on(page):
    return [one["data-coach"] for one in page.elements if one.get("class") == "coach"]


def move(client, match, offer):
    """With whatever note the page shows, as a browser sends it."""
    page = visit(client, match)
    (ply,), (undos,) = page.values("data-ply"), page.values("data-undos")
    note = [one["value"] for one in page.elements if one.get("name") == "note"]
    return Page(post(client, match, "move", ply=ply, undos=undos, offer=offer, note=note))


def said(idea, hands, loose, *moves, **rules):
    state = position(hands, loose, stock=STOCK, rules=rules)
    note = note_for(Replay(state).play_all(moves).view(0), [you(), "Mina"], [idea])
    return note and " ".join(unmarked(str(note)).split())


def taught_in(history, seat=0):
    """Each of a seat's turns that has a note, for a player who knows nothing."""
    progress = set()
    for replay in history:
        view = replay.view(seat)
        names = [you() if one == seat else "Mina" for one in range(view.rules.players)]
        if view.turn == seat and (note := note_for(view, names, untaught(progress))):
            progress.add(note.idea.slug)
            yield view, note


@pytest.mark.parametrize(
    ("idea", "loose", "moves", "words"),
    [
        (Idea.TRAIL, "5C", ["trail KD", "capture 5D 5C"], "You trailed K♦. To trail is"),
        (Idea.MATCH, "5C", ["trail KD", "capture 5D 5C"], "A card captures its match"),
        (Idea.SUM, "5C 3C", ["capture 8S 5C 3C", "trail 5D"], "You took 5♣+3♣ with 8♠."),
        (Idea.SUM, "5C 3C", [], "cards that add up to it"),
        (Idea.SWEEP, "5C 3C", ["capture 8S 5C 3C", "trail 5D"], "a sweep, worth 1 point"),
        (Idea.BUILD, "5C", ["build 8 3H 5C", "trail 5D"], "its owner must hold an 8"),
        (Idea.BUILD, "5C", ["trail KD", "build 5 5D 5C"], "Anyone’s 5 can take it"),
        (Idea.MULTIPLE, "5C", ["trail KD", "build 5 5D 5C"], "sets that each make 5"),
        (Idea.RAISE, "5C", ["build 8 3H 5C", "build 9 AH 3H 5C"], "Raising a build"),
        (Idea.DUTY, "5C", ["build 8 3H 5C", "trail 5D"], "keep an 8 and can’t trail"),
        (Idea.FACES, "5C", [], "Jacks, queens and kings have no number"),
        (Idea.PRIZE, "TD", [], "The star on 10♦ marks a prize card: 2 points"),
    ],
)
def test_a_note_comes_with_what_it_explains(idea, loose, moves, words):
    assert words in said(idea, "8S 3H KD / 5D 5H 9C AH", loose, *moves)


@pytest.mark.parametrize("idea", [Idea.MULTIPLE, Idea.RAISE, Idea.SWEEP, Idea.PRIZE])
def test_what_is_not_in_sight_is_not_explained(idea):
    assert said(idea, "8S 3H KD / 5D 5H AH", "5C 5S", "build 8 3H 5C", "capture 5D 5S") is None


def test_a_note_is_true_of_the_rules_in_play():
    hands, sweep = "8S KD / 5D 5H", ("8C", "capture 8S 8C", "trail 5D")
    assert "First to 21 wins. Points: aces, 10♦, 2♠, most" in said(Idea.GOAL, hands, "")
    assert "clearing the table" in said(Idea.GOAL, hands, "")
    assert "clearing the table" not in said(Idea.GOAL, hands, "", sweeps=False)
    assert "First to 121" in said(Idea.GOAL, hands, "", spades="pips")
    assert "spades, aces, 10♦, 2♠, most cards and" in said(Idea.GOAL, hands, "", spades="each")
    assert "a queen 12" in said(Idea.FACES, hands, "", royal=True)
    assert "higher score wins" in said(Idea.GOAL, hands, "", target=1)
    assert "3 points" in said(Idea.PRIZE, hands, "2S", spades="pips")
    assert said(Idea.SWEEP, hands, *sweep, sweeps=False) is None
    assert "unless others sweep too" in said(Idea.SWEEP, hands, *sweep, cancel_sweeps=True)
    built = ("8S 3H / 5D 5H", "5C", "build 8 3H 5C", "trail 5D")
    assert "with an 8 now" in said(Idea.DUTY, *built, strict_builds=True)


@pytest.mark.parametrize(
    ("tradition", "idea", "loose", "moves", "words"),
    [
        ("swedish", Idea.GOAL, "", [], "most spades, last capture and clearing the table"),
        ("swedish", Idea.SWEEP, "8C", ["capture 8S 8C", "trail 5D"], "a tabbe, worth 1 point"),
        ("finnish", Idea.SWEEP, "8C", ["capture 8S 8C", "trail 5D"], "a mökki: 1 point, unless"),
        ("finnish", Idea.FACES, "", [], "Some have theirs only in your hand"),
        ("finnish", Idea.SUM, "9C 5C", [], "An ace on the table adds 1 to a sum"),
        ("finnish", Idea.MATCH, "8C", ["capture 8S 8C", "trail 5D"], "Most cards capture"),
        ("dominican", Idea.MATCH, "8C", ["capture 8S 8C", "trail 5D"], "must capture every card"),
    ],
)
def test_a_note_is_true_of_the_tradition(tradition, idea, loose, moves, words):
    assert words in said(idea, "8S AH / 5D 5H", loose, *moves, tradition=tradition)


@pytest.mark.parametrize("game", ["swedish", "finnish"])
def test_no_note_speaks_of_building_where_nobody_builds(game):
    notes = [str(note) for _, note in taught_in(round_of(PRESETS[game], 1))]
    assert len(notes) > 5
    assert "build" not in " ".join(notes)


@pytest.mark.parametrize("seed", range(20))
def test_one_round_explains_every_common_idea_once(seed):
    ideas = [note.idea for _, note in taught_in(round_of(PRESETS["classic"], seed))]
    assert (ideas[0], len(ideas)) == (Idea.GOAL, len(set(ideas)))
    rare = {Idea.SWEEP, Idea.RAISE, Idea.MULTIPLE, Idea.DUTY, Idea.DIFFERENCES}
    assert set(Idea) - set(ideas) <= rare


def test_an_idea_that_loses_its_turn_waits_for_the_next_time():
    opening = Replay(position("8S KD KH / 5D 5H 9C", "5C 3C", stock=STOCK))
    swept = opening.play_all(["capture 8S 5C 3C", "trail 5D"])
    later = swept.play_all(["trail KD", "trail 9C"])
    assert note_for(swept.view(), "AB", [Idea.SWEEP, Idea.SUM]).idea is Idea.SWEEP
    assert note_for(later.view(), "AB", [Idea.SWEEP]) is None


def test_a_build_that_has_been_taken_is_not_explained():
    gone = ("8S 3H KD / 8D 5H", "5C", "build 8 3H 5C", "capture 8D 3H 5C")
    assert said(Idea.DUTY, *gone) is None
    assert "Holding an 8" in said(Idea.BUILD, *gone)


@pytest.mark.parametrize("language", dict(settings.LANGUAGES))
@pytest.mark.parametrize("rules", PRESETS.values(), ids=PRESETS)
def test_a_note_fits_a_phone_and_names_no_hidden_card(rules, language):
    house = {"strict_builds": True, "cancel_sweeps": True} | decided_by(rules.tradition)
    for varied in (rules, replace(rules, **house, target=1)):
        with translation.override(language):
            for view, note in taught_in(round_of(varied, 1), seat=1):
                assert len(str(note)) <= LONGEST
                named = note.lead + note.text[:3]
                assert not any(CARDS_BY_LABEL[c] & view.unseen for c in CARD_LABEL.findall(named))


def test_the_goal_stays_until_a_move_is_made_beside_it(client, match):
    assert [notes_on(visit(client, match)) for _ in range(2)] == [["goal"], ["goal"]]
    refused = post(client, match, "move", ply=0, offer="capture KD JC", note="goal")
    assert notes_on(Page(refused)) == ["goal"]
    move(client, match, "trail KD")
    assert "goal" not in notes_on(visit(client, start(guest_of(client))))


def test_a_note_waits_for_the_players_turn_and_is_read_out(client, match):
    assert notes_on(move(client, match, "trail KD")) == []
    play(match, "trail QS")
    page = visit(client, match)
    assert notes_on(page) == ["trail"]
    assert "queen of spades. Your turn. To trail is to leave" in page.values("data-announce")[0]


def test_a_note_that_an_undo_took_away_comes_back(client, match):
    move(client, match, "trail KD")
    play(match, "trail QS")
    assert notes_on(visit(client, match)) == ["trail"]
    post(client, match, "undo", ply=2)
    move(client, match, "trail KD")
    play(match, "trail QS")
    assert notes_on(visit(client, match)) == ["trail"]


def test_a_finished_lesson_stands_for_its_note(client, match):
    assert untaught(lessons()) == [Idea.DEAL]
    client.cookies["lessons"] = "last=1&trail=1&sums=1&faces=1"
    play(match, "trail KD", "trail QS")
    assert notes_on(visit(client, match)) == []


def test_a_note_turns_the_notes_off_and_none_is_lost(client, match):
    visit(client, match).press(client, "Stop explaining")
    page = visit(client, match)
    assert (notes_on(page), "first to 21" in page.markup) == ([], False)
    move(client, match, "trail KD")
    client.post("/settings/", {"explain": "on"})
    assert notes_on(visit(client, match)) == ["goal"]


def test_notes_come_with_a_guest_who_signs_up_and_follow_the_account(client, match):
    move(client, match, "trail KD")
    sign_up(client)
    play(match, "trail QS")
    phone = signed_in(LessonDone.objects.get().user)
    assert notes_on(visit(phone, match)) == notes_on(visit(client, match)) == ["trail"]
    move(phone, match, "trail 3H")
    play(match, "trail 9C")
    assert notes_on(visit(client, match)) == ["sum"]


def test_an_expired_sign_in_leaves_no_notes_read_for_the_next_visitor(user):
    client = signed_in(user)
    move(client, start(player_of(user), deal=DEAL), "trail KD")
    del client.cookies["sessionid"]
    assert notes_on(visit(client, start(guest_of(client)))) == ["goal"]
    sign_up(client, "bea")
    assert not LessonDone.objects.exclude(user=user).exists()


@pytest.mark.parametrize(("note", "more"), [("", 0), ("nonsense", 0), ("goal", 1)])
def test_a_move_gains_a_query_only_to_record_a_note(user, note, more):
    client, match = signed_in(user), start(player_of(user), deal=DEAL)
    visit(client, match)
    made = queries_for(lambda: post(client, match, "move", ply=0, offer="trail KD", note=note))
    made += queries_for(lambda: post(client, match, "computer", ply=1))
    made += queries_for(lambda: client.get(f"{match.get_absolute_url()}poll/", headers=HTMX))
    assert sum("lessondone" in sql for sql in made) == more


def test_someone_who_has_finished_three_matches_is_not_lectured(db):
    client = Client()
    for _ in range(3):
        match = start(guest_of(client), target=1)
        assert notes_on(visit(client, match)) == ["goal"]
        play_to(match)
    match = start(guest_of(client), deal=DEAL)
    assert notes_on(visit(client, match)) == notes_on(move(client, match, "trail KD")) == []


@pytest.mark.parametrize("is_stopped_first", [True, False])
def test_whoever_turns_the_notes_on_gets_them_after_three_matches_too(db, is_stopped_first):
    client = Client()
    if is_stopped_first:
        visit(client, start(guest_of(client))).press(client, "Stop explaining")
    for _ in range(3):
        play_to(start(guest_of(client), target=1))
    match = start(guest_of(client), deal=DEAL)
    assert notes_on(visit(client, match)) == []
    client.post("/settings/", {"explain": "on", "initial-explain": "off"})
    assert notes_on(visit(client, match)) == ["goal"]


@pytest.mark.parametrize("known", ["notes-skipped=1", "last=1"])
def test_whoever_knows_classic_is_told_once_how_each_tradition_differs(db, client, known):
    client.cookies["lessons"] = known
    for tradition, words in [("swedish", "No builds."), ("dominican", "raise your own build")]:
        match = start(guest_of(client), deal=DEAL, tradition=tradition)
        page = visit(client, match)
        assert (notes_on(page), words in page.text) == (["differences"], True)
        move(client, match, "trail KD")
        again = start(guest_of(client), tradition=tradition)
        assert "differences" not in notes_on(visit(client, again))


def test_whoever_begins_with_a_tradition_hears_nothing_of_classic(db, client):
    match = start(guest_of(client), deal=DEAL, tradition="swedish")
    assert notes_on(visit(client, match)) == ["goal"]
    move(client, match, "trail KD")
    play(match, "trail QS")
    assert notes_on(visit(client, match)) == ["trail"]


@pytest.mark.parametrize("language", dict(settings.LANGUAGES))
@pytest.mark.parametrize("tradition", TRADITION_SLUGS)
def test_a_traditions_differences_fit_a_phone(tradition, language):
    with translation.override(language):
        assert len(said(Idea.DIFFERENCES, "8S / 5D", "", tradition=tradition)) <= LONGEST


def test_a_house_rules_tip_follows_the_account(db):
    user = make_user()
    match = start(player_of(user), deal="QS KS 2H 3H / 9C 9D 4D 5D / QH QC KH KC")
    for client, is_told in [(signed_in(user), True), (signed_in(user), False)]:
        visit(client, match)
        refusal = Page(post(client, match, "move", ply=0, offer="capture QS QH QC"))
        assert ("would allow this" in refusal.text) is is_told
