from unittest.mock import Mock

import pytest

from game import engine, protocol
from game.engine import BadRules, Kind, Rules, parse_move
from game.engine.house_rules import house_rule_allowing
from game.engine.selections import Selection
from game.engine.sums import partial_sum
from tests.engine.tables import after, cards, listed, position, refusal

OPEN = {"open_builds": True}
PARTNERS = {"partners": True, "partner_builds": True}
COUNT_OUT = {"count_out": True}
SIX = (6, "4H 2C", 1)


def test_courts_has_three_values_and_no_effect_in_royal_or_on_full_captures():
    with pytest.raises(BadRules, match="courts must be"):
        Rules(courts="two")
    queens = "QS / KC", "QH QC QD"
    assert (
        refusal(position(*queens, rules={"courts": "odd"}), "capture QS QH QC")[0]
        == "face_takes_odd"
    )
    assert len(listed(position(*queens, rules={"courts": "any", "full_captures": True}))) == 1 + 7
    assert "capture QS QH QC" in listed(position(*queens, rules={"courts": "odd", "royal": True}))


def test_open_builds_add_up_with_each_other_and_apart_from_the_hand_card():
    state = position("TS TH / 6S 4S", "", [SIX, (4, "AH 3C", 1)], rules=OPEN)
    assert {"capture TS AH 2C 3C 4H", "build 10 TS AH 2C 3C 4H"} <= listed(state)
    assert not after(state, "build 10 TS AH 2C 3C 4H").builds[0].is_single


def test_an_open_build_is_one_card_and_is_never_taken_apart_or_lowered():
    state = position("8S 5S 3S / 6S", "4D 6D", [SIX], rules=OPEN)
    assert refusal(state, "capture 8S 4H 2C 4D 6D")[0] == "no_split"
    assert refusal(state, "build 5 3S 4H 2C")[0] == "bad_raise"


def test_a_build_of_two_aces_is_a_fifth_two():
    state = position("TS / 2S", "2H 2D 2C", [(2, "AS AH", 1), (2, "AD AC", 1)], rules=OPEN)
    assert "capture TS AS AH AD AC 2H 2D 2C" in listed(state)


def test_more_builds_of_one_value_than_a_tally_holds():
    pairs = ["AS 4S", "AH 4H", "AD 4D", "AC 4C", "2S 3S", "2H 3H", "2D 3D"]
    rules = OPEN | {"full_captures": True}
    state = position("TS / 5S", "5H 5D 5C", [(5, pair, 1) for pair in pairs], rules=rules)
    (capture,) = engine.candidates.candidate_captures(state)
    assert after(state, engine.write_move(capture)).sweeps == (1, 0)
    assert listed(state) == {"trail TS", engine.write_move(capture)}


def test_a_full_capture_leaves_no_group_with_an_open_build():
    state = position("TS / 6S", "4D TH", [SIX], rules=OPEN | {"full_captures": True})
    assert "take 4♥+4♦+2♣ as well" in refusal(state, "capture TS TH")[1]


def test_half_a_sum_with_an_open_build():
    state = position("TS / 6S", "4D", [SIX], rules=OPEN)
    assert partial_sum(state, Selection(cards("TS"), cards("4H 2C"))) == (Kind.CAPTURE, 10, 6)


def test_half_a_build_that_only_an_open_build_can_finish():
    state = position("AS TS / 6S", "3D", [SIX], rules=OPEN)
    assert partial_sum(state, Selection(cards("AS"), cards("3D"))) == (Kind.BUILD, 10, 4)


def test_listing_does_not_try_every_choice_of_open_builds_that_fit_no_sum(monkeypatch):
    pairs = [f"{low}{suit} {high}{suit}" for low, high in ("A6", "25", "34") for suit in "SHDC"]
    state = position("TS / 7S", "", [(7, pair, 1) for pair in pairs], rules=OPEN)
    asked = Mock(wraps=engine.duties.is_dutiful)
    monkeypatch.setattr(engine.duties, "is_dutiful", asked)
    assert listed(state) == {"trail TS"}
    assert asked.call_count < len(pairs)


def test_adding_to_a_partners_build_needs_no_card_and_leaves_it_theirs():
    state = position("2S / KH / 6S / KD", "4D", [(6, "4H 2C", 2)], rules=PARTNERS)
    assert listed(state) == {"trail 2S", "build 6 2S 2C 4H 4D"}
    assert after(state, "build 6 2S 2C 4H 4D").builds[0].owner == 2


def test_a_partners_build_stays_theirs_even_if_you_hold_the_card_but_not_if_you_raise_it():
    state = position("2S 6H 8H / KH / 6S / KD", "4D", [(6, "4H 2C", 2)], rules=PARTNERS)
    assert after(state, "build 6 2S 2C 4H 4D").builds[0].owner == 2
    assert after(state, "build 8 2S 2C 4H").builds[0].owner == 0
    assert after(state, "build 6 2S 4D").builds[1].owner == 0


@pytest.mark.parametrize(("rules", "owner"), [({"partner_builds": True}, 2), (PARTNERS, 1)])
def test_nobody_but_a_partner_lends_their_card(rules, owner):
    hands = "2S / 6S / KH / KD" if owner == 1 else "2S / KH / 6S / KD"
    state = position(hands, "4D", [(6, "4H 2C", owner)], rules=rules)
    assert listed(state) == {"trail 2S"}


@pytest.mark.parametrize(
    ("hands", "sweeps", "partners", "points"),
    [
        ("/", [3, 1], False, [2, 0]),
        ("/ /", [2, 1, 4], False, [1, 0, 3]),
        ("/ / /", [1, 3, 1, 0], True, [0, 1]),
    ],
)
def test_sweeps_cancel_down_to_the_lowest_side(hands, sweeps, partners, points):
    state = position(hands, sweeps=sweeps, rules={"cancel_sweeps": True, "partners": partners})
    assert [side["sweeps"] for side in engine.score_round(state).sheet] == points


def test_counting_out_ends_the_round_with_the_cards_as_they_lie():
    start = position("AS 5H / 9C 9D", "AH 7C", scores=[19, 20], stock="2C 3C", rules=COUNT_OUT)
    state = after(start, "capture AS AH")
    assert (state.is_over, state.loose, state.hands[1]) == (True, cards("7C"), cards("9C 9D"))
    assert (listed(state), refusal(state, "trail 9C")[0]) == (set(), "round_over")
    assert engine.view_of(state, 1).is_over
    request = {"op": "play", "position": engine.write_position(state), "moves": []}
    reply = protocol.answer(request)
    assert reply["position"] == request["position"]
    assert reply["score"] == {"points": (2, 0), "totals": (21, 20), "winner": 0}


@pytest.mark.parametrize(
    ("scores", "rules", "is_over"),
    [([20, 0], {}, True), ([20, 21], {}, False), ([20, 0], {"cancel_sweeps": True}, False)],
)
def test_a_sweep_counts_out_unless_the_lead_is_tied_or_sweeps_cancel(scores, rules, is_over):
    start = position("5H 6H / 9C 9D", "5C", rules=COUNT_OUT | rules)
    assert after(start, "capture 5H 5C")._replace(scores=tuple(scores)).is_over == is_over


def test_the_last_card_is_scored_as_usual():
    state = position("AS /", "AH 7C", scores=[19, 20], piles="/ 3C 4C 5C 6C", rules=COUNT_OUT)
    assert engine.score_round(after(state, "capture AS AH")).totals == (22, 23)


@pytest.mark.parametrize(
    ("state", "move", "rule"),
    [
        (position("QS / KC", "QH QC"), "capture QS QH QC", "courts"),
        (position("QS / KC", "QH QC", rules={"courts": "odd"}), "capture QS QH QC", "courts"),
        (position("TS / 6S", "4D", [SIX]), "capture TS 4H 2C 4D", "open_builds"),
        (position("TS / 6S", "3D", [SIX]), "capture TS 4H 2C 3D", None),
        (position("QS / KC", "QH"), "capture QS QH", None),
        (
            position("2S / KH / 6S / KD", "4D", [(6, "4H 2C", 2)], rules={"partners": True}),
            "build 6 2S 4H 2C 4D",
            "partner_builds",
        ),
    ],
)
def test_which_house_rule_would_allow_a_refused_move(state, move, rule):
    selection = Selection.of(parse_move(move))
    assert house_rule_allowing(state, selection) == rule
    assert house_rule_allowing(state, selection, Kind.TRAIL) is None
