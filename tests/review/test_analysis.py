import re
from urllib.parse import urlencode

import pytest
from django.test import Client

from game import engine
from game.engine import PRESETS, Replay, legal_moves
from game.engine.cards import each
from game.mina.advice.review import Grade, grading, ranking
from game.models import Review
from game.pages.review.presenters.listing import move_list_of
from game.services.matches.starting import Entry, Setup, start_match
from tests.engine.tables import position
from tests.learn.puzzles import BEST, make, mistake_in
from tests.matches import guest_of, play_to, start, state_of, trailing
from tests.pages import HTMX, Page, visit
from tests.review.reviews import SWEEP_ON_OFFER, TRAILS, abandon, reviewed, url
from tests.table.test_privacy import FRESH, swap_cards

pytestmark = pytest.mark.django_db


def address(match, ply=0, **query):
    return f"{url(match, 'analysis', ply)}?{urlencode(query)}"


def leads_on(page):
    return dict(zip(page.offers, map(float, page.values("data-lead")), strict=True))


def link(page, id_):
    return next(one["href"] for one in page.elements if one.get("id") == id_)


def play_best(client, page):
    return page.press(client, next(button for button in page.buttons if "data-offer" in button))


@pytest.fixture
def page(client, match):
    """You trailed Big Cassino with a capture on offer, and are trying it again."""
    mistake_in(match)
    return visit(client, address(match, moves="hidden"))


@pytest.mark.parametrize("game", PRESETS)
def test_any_seats_moves_are_ranked_and_a_line_is_played_to_the_end(client, game):
    rules = PRESETS[game]
    setup = Setup(rules, ("casual",) * (rules.players - 1))
    match = start_match(entry=Entry(guest_of(client)), setup=setup)
    play_to(match, 48)
    state = state_of(abandon(match))
    for ply, hands in [(1, ""), (20, "open"), (43, "")]:
        page, view = visit(client, address(match, ply, hands=hands)), state.moment_at(ply).view
        legal, leads = set(map(engine.write_move, legal_moves(view))), leads_on(page)
        assert set(leads) == legal if len(legal) <= ranking.MOST_LISTED else set(leads) < legal
        assert list(leads.values()) == sorted(leads.values(), reverse=True)
        assert page.text.count("Played in the match.") == page.text.count("expert’s move.") == 1
    while page.offers:
        page = play_best(client, page)
    assert "What happened" in page.text


def test_the_figures_are_the_reviews(client):
    match = abandon(start(guest_of(client), deal=SWEEP_ON_OFFER), TRAILS[0])
    grade, leads = reviewed(match).own_grades[0], leads_on(visit(client, address(match)))
    assert leads[TRAILS[0]] == pytest.approx(grade.lead, abs=0.011)
    assert leads[engine.write_move(grade.best)] - grade.lead == pytest.approx(grade.cost, abs=0.03)


@pytest.mark.parametrize(
    ("top", "close", "is_explained"), [(0.3, 2, False), (0.4, 1, True), (-0.3, 1, False)]
)
def test_moves_are_set_against_the_experts(client, match, monkeypatch, top, close, is_explained):
    mistake_in(match)
    leads = {engine.write_move(BEST): 0, "trail TD": top, "trail KD": -0.2}

    def leads_of(view, ply, hands, moves):
        return [leads.get(engine.write_move(move), -2) for move in moves]

    monkeypatch.setattr(ranking, "leads_of", leads_of)
    monkeypatch.setattr(
        "game.pages.review.presenters.analysis.ranking_of", ranking.ranking_of.__wrapped__
    )
    page = visit(client, address(match))
    rows = {button.get("data-offer"): button["text"] for button in page.buttons}
    assert page.text.count("About as good as the expert’s.") == close
    assert ("The expert’s move is not first" in page.text) == is_explained
    # Only a move that a review would fault is told its drawback.
    assert ["It " in rows[move] for move in ("trail KD", "trail TD")] == [False, top < 0]


def test_a_tried_move_costs_what_the_list_says(client, match):
    moment = state_of(abandon(match, TRAILS[0])).moment_at(0)
    stored, leads = grading.grade_of(moment), leads_on(visit(client, address(match)))
    for text in leads.keys() - {TRAILS[0]}:
        behind = max(leads[engine.write_move(stored.best)] - leads[text], 0)
        cost = grading.regrade(moment, stored, engine.parse_move(text)).cost
        assert cost == pytest.approx(behind, abs=0.03), text


def test_a_figure_that_uses_the_open_hands_says_so(client, match, page):
    text = visit(client, address(match, hands="open", line=TRAILS[0])).text
    assert ("Lead, with these hands: " in text, "Expected lead" in text) == (True, False)


@pytest.mark.parametrize("settings", [{}, {"players": 3}, {"players": 4}, {"draw": True}])
def test_hidden_cards_change_nothing_until_the_hands_are_opened(client, settings):
    match = start(guest_of(client), **settings)
    state = play_to(match, match.rules.players, choose=trailing).replay.state
    abandon(match)
    ply, move = match.rules.players, engine.write_move(trailing(state))

    def ask():
        ranking.ranking_of.cache_clear()
        closed = [visit(client, address(match, ply, line=line)) for line in ("", move)]
        opened = visit(client, address(match, ply, hands="open"))
        return [re.sub(FRESH, "", page.markup) for page in closed[: 2 - match.rules.draw]], opened

    closed, opened = ask()
    held = [card for hand in state.hands[1:] for card in each(hand)]
    stock = list(state.stock[: len(held)])
    swap_cards(match, dict(zip(held + stock, stock + held, strict=True)))
    closed_after, opened_after = ask()
    assert closed_after == closed
    assert leads_on(opened_after) != leads_on(opened)
    assert "’s hand" in opened.text


def test_a_crowded_table_lists_the_best_and_prices_any_other(client, match, monkeypatch):
    view = play_to(match, 32, choose=trailing).replay.view()
    abandon(match)
    appraised, appraise = [], grading.appraisal_of

    def counted(view, moves, seed):
        appraised.extend(moves)
        return appraise(view, moves, seed)

    monkeypatch.setattr(grading, "appraisal_of", counted)
    ranking.ranking_of.cache_clear()
    page = visit(client, address(match, 32))
    assert ranking.BEST_FEW <= len(page.offers) <= ranking.BEST_FEW + 1
    assert len(appraised) <= 3 * ranking.MOST_LISTED
    other = next(move for move in legal_moves(view) if engine.write_move(move) not in page.offers)
    assert "Expected lead: " in make(client, page, other).text


def test_a_line_lives_in_the_address_and_can_be_taken_back(client, match, page):
    before = list(Review.objects.values()), state_of(match).match.version
    page = make(client, page, BEST)
    assert "Best You took" in page.text
    assert (page.phase, page.values("data-ply")) == ("your-turn", ["2"])
    (line,) = page.values("data-address")
    assert "line=capture+8S+3C+5H+8D%2C" in line
    assert visit(client, line).values("data-card") == page.values("data-card")
    assert link(page, "back") == address(match, moves="hidden")
    assert (list(Review.objects.values()), state_of(match).match.version) == before


def test_a_script_asks_for_each_reply(client, match, page):
    page = Page(client.post(address(match), {"offer": TRAILS[0]}, headers=HTMX))
    assert page.phase == "waiting"
    assert "Blunder You trailed 10♦. That is the move of the match." in page.text
    page = Page(client.post(page.button("Continue")["form"]["action"], headers=HTMX))
    assert (page.phase, "Blunder" in page.text) == ("your-turn", True)


def test_the_real_moves_end_as_the_match_did(client):
    match = start(guest_of(client), target=1)
    turns = play_to(match, 48).replay.turns
    line = ",".join(engine.write_move(turn.move) for turn in turns[40:])
    text = visit(client, address(match, 40, line=line)).text
    ours, hers = match.rounds.get().points
    assert "The same as in the match" in text
    assert text.count(f"You {ours}, Mina {hers}") == 2
    assert visit(client, address(match, 40, line=f"{line},trail AS")).text == text
    assert client.get(address(match, 48)).status_code == 404


@pytest.mark.parametrize("rest", ["trail 9C", "capture", "x" * 3000, "trail QS," * 99])
def test_a_damaged_line_is_kept_as_far_as_it_goes(client, match, page, rest):
    response = client.get(address(match, line=f"TRAIL 10d,trail QS,{rest}"))
    assert response.status_code == 422
    assert "The line in that address stops here." in Page(response).text
    assert Page(response).values("data-ply") == ["2"]


def test_trying_again_hides_the_moves_until_they_are_asked_for(client, page):
    assert set(page.values("data-card")) == {"8S", "3H", "KD", "TD", "5H", "3C", "8D", "JC"}
    assert (page.selected, page.offers) == (set(), [])
    assert "Find a better move You trailed 10♦. That costs about 2 points." in page.text
    assert page.press(client, "Clear Selection").offers == []
    assert engine.write_move(BEST) in visit(client, link(page, "hint")).offers


@pytest.mark.parametrize(
    ("sent", "refusal"),
    [
        ({"action": "capture", "card": "8S", "table": "5H"}, "8"),
        ({"action": "trail", "card": "9C"}, "hand"),
        ({"action": "trail", "card": "ZZ"}, "Expected a card"),
        ({"card": "8S"}, "Choose Capture, Build or Trail"),
    ],
)
def test_an_illegal_try_is_refused(client, page, sent, refusal):
    response = client.post(page.path, sent, headers=HTMX)
    assert response.status_code == 422
    assert refusal in Page(response).markup.split("prompt__text--warning")[1].split("</p>")[0]


def test_a_selection_is_previewed(client, match, page):
    sent = {"card": "8S", "table": ["5H", "3C"]}
    assert "Capture 5♥+3♣" in Page(page.preview(client, **sent)).text


def test_only_a_player_of_a_finished_match_may_analyse_it(client, match):
    assert client.get(address(match)).status_code == 404
    abandon(match, TRAILS[0]).is_public = True
    match.save()
    assert [client.get(address(match, ply)).status_code for ply in (1, 2, 48)] == [200, 404, 404]
    assert Client().get(address(match)).status_code == 404


@pytest.mark.parametrize(
    ("query", "place"), [({}, "move-1"), ({"from": "costliest"}, "decision-1")]
)
def test_the_way_back_leads_to_the_same_place(client, match, page, query, place):
    back = f"{url(match)}?round=1#{place}"
    assert back in visit(client, address(match, **query)).values("href")
    assert place in visit(client, back).values("id")


def test_a_move_that_cost_only_the_match_is_not_said_to_cost_points(client, match, page):
    grade = Grade(ply=0, seat=0, best=BEST, lead=1, cost=0, is_decisive=True)
    Review.objects.update(entries=[grade.as_dict()])
    text = visit(client, url(match)).text
    assert "changes how the match ends. It is no worse for the round" in text
    assert "costs about" not in text


def test_moves_are_listed_in_the_words_of_the_table():
    state = position("2H 7C 9S 9H / KD KH KS 7H", "3D 4S", [(7, "6C AH", 1)])
    view = Replay(state).view()
    listed = move_list_of(view, ranking.ranking_of(view, 0, None), None)
    assert {
        "Raise 7 to 9 with 2♥",
        "Put 2♥ on 4♠ and 3♦ to build 9",
        "Capture 4♠+3♦ with 7♣",
        "Trail 9♠",
    } <= {move.name for move in listed.moves}
