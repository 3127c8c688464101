"""The browser's check. Its logic runs on records made by the engine, and its notes on real play."""

import json
from copy import deepcopy
from itertools import chain
from random import Random

import pytest
from playwright.sync_api import expect

from game import engine
from game.engine import PRESETS, Replay, Rules
from game.engine.shuffle import seal_of, shuffled_deck
from game.models import MOVES_A_ROUND, Match, Round
from game.pages.replay.presenters.scoring import scoring_of
from game.services.matches import rematches
from game.services.matches.resigning import close_match
from game.services.matches.starting import Entry
from tests.browser.tables import PHONE
from tests.conftest import DEAL
from tests.matches import greedy, play_to, stack_deck, start, state_of

SECRET, CUT = "5" * 64, "trèfle ♣"

# Each case's findings that the page would not tick, as "failed wrong-deck".
JUDGE = """async cases => {
    const { check } = await import("/static/js/replay/checks.js");
    const { content } = document.getElementById("findings");
    const line = ({ name }) =>
        `${content.querySelector(`[data-finding="${name}"]`).dataset.means} ${name}`;
    const judge = async ({ record, scoring, ...notes }) =>
        (await check(record, scoring, notes)).map(line).filter(text => !text.startsWith("passed"));
    return Promise.all(JSON.parse(cases).map(judge));
}"""


def shown(replay, number):
    """The note of a table, as `static/js/table/shown.js` makes it."""
    state, last = replay.state, replay.turns[-1].move if replay.turns else None
    table = state.loose + sum(build.cards for build in state.builds)
    totals = engine.score_round(state).totals if state.is_over else state.scores
    return {
        "round": number,
        "ply": (number - 1) * MOVES_A_ROUND + len(replay.turns),
        "undos": 0,
        "seat": 0,
        "hand": None if state.is_over else " ".join(engine.write_cards(state.hands[0])),
        "table": None if state.is_over else " ".join(engine.write_cards(table)),
        "move": last and engine.write_move(last),
        "scores": [totals[state.rules.side_of(each)] for each in range(state.rules.players)],
    }


def played(rules, *, stack=list, choose=greedy):
    """A whole match's record, and the first seat's notes. `stack` changes the decks in play."""
    rounds, tables, totals, carried, winner = [], [], None, None, None
    while winner is None:
        number = len(rounds) + 1
        deck, dealer = shuffled_deck(SECRET, CUT, number), engine.dealer_of_round(rules, number)
        replay = Replay(engine.open_round(rules, stack(deck), dealer, totals, carried))
        tables.append(shown(replay, number))
        while not replay.state.is_over:
            replay = replay.play(choose(replay.view()))
            tables.append(shown(replay, number))
        *_, points, totals, winner, carried = engine.score_round(replay.state)
        moves = [engine.write_move(turn.move) for turn in replay.turns]
        cards = list(map(engine.write_card, deck))
        rounds.append({"dealer": dealer, "deck": cards, "moves": moves, "points": points})
    record = {
        "rules": rules.as_dict(),
        "seal": seal_of(SECRET),
        "secret": SECRET,
        "cut": CUT,
        "seats": [{"cut": CUT}, *[{}] * (rules.players - 1)],
        "rounds": rounds,
        "winner": winner,
    }
    entries = [{"seal": seal_of(SECRET), "cut": CUT, "isOnlyCopy": True}]
    notes = {"seat": 0, "undos": 0, "entries": entries, "tables": tables}
    return {"record": record, "scoring": scoring_of(rules), **notes}


def building(view):
    return max(engine.legal_moves(view), key=lambda move: (move.value or 0, move.taken))


def at_random(seed):
    rng = Random(seed)
    return lambda view: (
        rng.choice(engine.candidate_moves(view)) if rng.random() < 0.2 else greedy(view)
    )


def changed(case, path, value):
    *way, last = (int(key) if key.isdigit() else key for key in path.split("."))
    place = copy = deepcopy(case)
    for key in way:
        place = place[key]
    place[last] = value
    return copy


def left_at(case, ply, **ending):
    """The match as if it had ended in its first round."""
    first = case["record"]["rounds"][0]
    rounds = [first | {"moves": first["moves"][:ply], "points": None}]
    record = case["record"] | {"rounds": rounds, "winner": None} | ending
    return case | {"record": record, "tables": case["tables"][: ply + 1]}


def cases():
    games = PRESETS | {"mixed": Rules(players=3, draw=True, royal=True, sweeps=False)}
    games["cancelling"] = Rules(cancel_sweeps=True, royal=True, open_builds=True, target=60)
    for name, rules in games.items():
        yield f"honest {name}", played(rules, choose=building if rules.royal else greedy), []
        stacked = played(rules, stack=lambda deck: [*deck[:-13], *deck[:-14:-1]])
        yield f"stacked {name}", stacked, ["failed wrong-move", "failed wrong-shown-card"]

    counted_out = played(Rules(count_out=True))
    assert len(counted_out["record"]["rounds"][-1]["moves"]) < 48
    yield "counted out", counted_out, []
    yield (
        "not a rule",
        changed(counted_out, "record.rules.count_out", False),
        ["failed wrong-points", "failed wrong-shown-play"],
    )

    honest, other_moves = played(Rules()), played(Rules(), choose=building)
    record, opening = honest["record"], honest["tables"][0]
    deck = record["rounds"][0]["deck"]
    for path, value, findings in [
        ("entries.0.seal", "0" * 64, ["failed wrong-noted-seal"]),
        ("entries.0.cut", "mine", ["failed wrong-own-cut"]),
        ("entries.0", {"seal": record["seal"], "cut": "mine"}, ["unknown other-cut"]),
        ("entries", [], ["unknown no-entry"]),
        ("tables", [], ["unknown no-tables"]),
        ("record.seal", "0" * 64, ["failed wrong-seal"]),
        ("record.seats.1", {"cut": "unused"}, ["failed wrong-cuts"]),
        ("record.rounds.0.deck", deck[::-1], ["failed wrong-deck"]),
        ("record.rounds.0.dealer", 0, ["failed wrong-dealer"]),
        ("record.rounds.0.points", [30, 0], ["failed wrong-points"]),
        ("record.winner", 1 - record["winner"], ["failed wrong-winner"]),
        ("record.winner", None, ["failed wrong-winner"]),
        ("record.rules.target", 1, ["failed wrong-winner"]),
        ("tables.0.hand", deck[2], ["failed wrong-shown-card"]),
        ("tables.0.hand", deck[12], ["failed wrong-shown-card"]),
        ("tables.0.table", deck[2], ["failed wrong-shown-card"]),
        ("tables.60.scores", [0, 0], ["failed wrong-shown-play"]),
    ]:
        yield f"{path} = {value}", changed(honest, path, value), findings

    unseen = honest | {"tables": []}
    for move in (f"trail {deck[2]}", f"capture {deck[0]} {deck[51]}"):
        cheat = changed(unseen, "record.rounds.0.moves.0", move)
        yield move, cheat, ["failed wrong-move", "unknown no-tables"]

    undone = other_moves["tables"][:20]
    after_undo = [table | {"undos": 1} for table in honest["tables"]]
    yield "other moves", honest | {"tables": undone}, ["failed wrong-shown-play"]
    yield "undone", honest | {"undos": 1, "tables": undone + after_undo}, []
    yield "undone elsewhere", honest | {"undos": 1, "tables": undone}, []
    finished = honest | {"undos": 1, "tables": other_moves["tables"][:49]}
    yield "no undo reaches a finished round", finished, ["failed wrong-shown-play"]
    glimpse = honest | {"undos": 1, "tables": [opening | {"ply": 2, "hand": deck[51]}]}
    yield "no undo excuses a card", glimpse, ["failed wrong-shown-card"]

    yield "abandoned", left_at(honest, 9), []
    yield "abandoned, yet won", left_at(honest, 9, winner=1), ["failed wrong-winner"]
    yield "resigned", left_at(honest, 9, forfeited_by=0, winner=1), []
    yield "resigned at once", left_at(honest, 7, forfeited_by=0), []
    yield "resigned, yet won", left_at(honest, 9, forfeited_by=0, winner=0), ["failed wrong-winner"]
    lost_moves = left_at(honest, 9) | {"tables": honest["tables"][:12]}
    yield "moves removed", lost_moves, ["failed wrong-shown-play"]
    yield "never dealt", left_at(honest, 0, rounds=[]) | {"tables": []}, ["unknown not-dealt"]


def refresh(tab):
    # htmx reads its settings only once the table's scripts have all run.
    tab.page.wait_for_load_state()
    tab.page.evaluate(
        "async () => (await import('/static/js/table/connection.js')).refresh({ force: true })"
    )


def open_the_check(tab, match):
    """Close the match, and return its lines that are not ticked."""
    if not state_of(match).match.is_over:
        close_match(state=state_of(match))
    tab.page.goto(f"{match.get_absolute_url()}fair-deal/")
    tab.page.wait_for_selector("[data-done]")
    return tab.page.eval_on_selector_all(
        "#checks li:not([data-check=passed])",
        "all => all.map(({ dataset }) => `${dataset.check} ${dataset.finding}`)",
    )


def test_every_cheat_fails_and_no_honest_match_does(tab):
    open_the_check(tab, start(tab.player))
    names, inputs, expected = zip(*cases(), strict=True)
    found = tab.page.evaluate(JUDGE, json.dumps(inputs))
    assert dict(zip(names, found, strict=True)) == dict(zip(names, expected, strict=True))


@pytest.mark.parametrize(
    ("tradition", "path", "value"),
    [
        ("swedish", "scoring.items.5.points", 0),
        ("finnish", "scoring.items.0.carries", False),
        ("finnish", "scoring.items.1.carries", False),
        ("finnish", "scoring.items.5.needStock", False),
        ("finnish", "scoring.items.5.stopAt", None),
        ("dominican", "scoring.needs", {}),
    ],
)
def test_a_traditions_own_rule_is_counted(tab, tradition, path, value):
    """Every honest match passes, and some of them only because of that rule."""
    open_the_check(tab, start(tab.player))
    tables = [{"players": 2}, {"players": 3, "draw": True}, {"players": 4, "partners": True}]
    honest = [
        played(Rules(tradition=tradition, **table), choose=at_random(seed)) | {"tables": []}
        for seed in range(15)
        for table in tables
    ]
    assert tab.page.evaluate(JUDGE, json.dumps(honest)) == [["unknown no-tables"]] * len(honest)
    without = [changed(case, path, value) for case in honest]
    assert "failed wrong-points" in chain(*tab.page.evaluate(JUDGE, json.dumps(without)))


def test_real_play_with_an_undo_passes_and_a_second_devices_rematch_is_not_red(new_tab):
    tab = new_tab(PHONE)
    tab.page.goto("/new/")
    tab.page.get_by_text("Cut the deck yourself").click()
    tab.page.get_by_label("Your cut").fill(CUT)
    tab.button("Start match").click()
    tab.expect_phase("your-turn")
    match = Match.objects.get()
    play_to(match, 2)
    refresh(tab)
    tab.button("Undo").click()
    tab.expect_ply(0)
    for ply in (10, 48, 51):
        play_to(match, ply, choose=building)
        refresh(tab)
        tab.expect_ply(ply)
    assert open_the_check(tab, match) == []
    expect(tab.page.locator("#checks")).to_contain_text("Round 2: shuffled again here")
    assert tab.violations() == []

    tab.sit(match)
    state = state_of(match)
    elsewhere = Entry(tab.player, tab.page.locator("[name=ticket]").input_value(), "first")
    rematch = rematches.rematch(state=state, seat=state.seats[0], entry=elsewhere)
    tab.button("Rematch").click()
    tab.page.wait_for_url(f"**/{rematch.id}/")
    assert open_the_check(tab, rematch) == ["unknown other-cut"]


def test_a_deck_that_is_stacked_shown_and_put_back_fails(tab):
    match = tab.sit()
    honest = match.rounds.get().deck
    stack_deck(match, DEAL)
    refresh(tab)
    for code in DEAL.split()[:4]:
        expect(tab.page.locator(f'.hand [data-card="{code}"]')).to_be_visible()
    Round.objects.update(deck=honest)
    assert open_the_check(tab, match) == ["unknown no-entry", "failed wrong-shown-card"]

    kept = tab.page.evaluate(
        """async () => {
            const { noteTable, tablesFor } = await import("/static/js/site/notes.js");
            for (let match = 0; match < 25; match++) noteTable(match, { ply: 0 });
            localStorage["cassino:shown:24"] = JSON.stringify(Array(1000).fill([]));
            noteTable(24, { ply: 1 });
            return [4, 5, 24].map(match => tablesFor(match).length);
        }"""
    )
    assert kept == [0, 1, 1000]
