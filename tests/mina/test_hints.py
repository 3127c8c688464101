from itertools import islice, pairwise, permutations
from random import Random

import pytest

from game import engine, mina
from game.engine import PRESETS, IllegalMove, parse_move
from game.engine.listing import is_forced
from game.engine.scoring import sure_points
from game.engine.sentences import say
from game.lessons import lessons
from game.mina.advice.findings import shortfalls, shortfalls_at_end
from game.mina.advice.hints.english import WORDINGS
from game.mina.advice.hints.temptation import tempting_move
from game.mina.advice.merits import forced, merits
from game.mina.advice.reasons import LONGEST, Reason
from game.mina.advice.review import drawbacks
from tests.engine.tables import cards, position
from tests.mina.claims import CLAIMS
from tests.mina.games import composed, from_play, last_deal, round_of, view

# These rest on the expert's estimate, so no position is sure to bring one of them out.
ESTIMATES = {"close", "still_close", "tests_a_little_worse", "tests_worse"}
COUNTED = {code for code in WORDINGS if code.startswith("ends_")} | {"level"}
# What a review says when nothing is found.
GENERAL = {"miscounts", "spends_card", "goes_worse"}

EXAMPLES = [
    (
        position("TD / 2C", "6S 4S KH"),
        "capture TD 6S 4S",
        "Wins three cards, with 2 points for 10♦.",
    ),
    (
        position("9H 4C / 2C 3C", "5D", piles="9D 9S / 9C"),
        "build 9 4C 5D",
        "Gathers two cards for your 9."
        " Nobody else can hold a 9, so it is safe unless it is raised.",
    ),
    (
        position("4H KC / 2C 3C", "6D"),
        "trail KC",
        "Trailing 4♥ would let a 10 take the whole table.",
    ),
    (
        position("2H 9C / 7C", builds=[(7, "3D 4D", 1)]),
        "build 9 2H 3D 4D",
        "Raises the build of 7, and takes it over for your 9."
        " It is a risk, with three 9s still unseen.",
    ),
    (
        position("4H / 2C", "6D"),
        "trail 4H",
        "This is your only legal move: 4♥ is your last card, and takes nothing.",
    ),
    (
        position("8H KC / 2C", "QD", [(8, "5D 3C", 0)]),
        "capture 8H 5D 3C",
        "This is your only legal move, as a build's owner may not trail. Wins three cards.",
    ),
    (
        position("8H 8S / 2C", "QD", [(8, "5D 3C", 0)], rules={"strict_builds": True}),
        "capture 8S 5D 3C",
        "Wins three cards, including one spade.",
    ),
    (
        last_deal("KH 5D / 9C", "KD 9H AC 7D", pile="", dealer=0),
        "trail 5D",
        "No unseen card can capture 5♦ from this table."
        " With best play, taking K♦ with K♥ loses the last capture and ends 2 points worse.",
    ),
    (
        position("TD 5H / 9C 9D", "TC 9H", scores=[19, 5]),
        "capture TD TC",
        "Makes sure of the match, as nobody can now catch up.",
    ),
]
# What ordinary play seldom brings out.
RARE = [
    position("9S 2H / 3C 4C", "9H KD", piles="AS 2S 3S 4S 5S 6S /"),
    position("AS 5H / 9C 9D", "AH 7C", scores=[19, 20], rules={"count_out": True}),
    position("5H 6H / 9C 9D", "5C", rules={"cancel_sweeps": True}),
    position(
        "2S KS / KH / 6S / KD",
        "4D",
        [(6, "4H 2C", 2)],
        rules={"partners": True, "partner_builds": True},
    ),
    position("4S / 2C", "AS AH AD AC KH"),
    position("4S / 2C", "4H"),
    position("4S / 2C", "4H", rules={"tradition": "dominican"}),
    position("AS 5H / 9C 9D", "AH TD 4C", scores=[18, 19], rules={"tradition": "dominican"}),
    position("AS 2H TH / 9C 9D", "7C 8D", stock="3C 3D", rules={"tradition": "finnish"}),
    position(
        "9S 2H / 3C 4C",
        "9H KD",
        piles="AS 2S 3S 4S 5S 6S /",
        carried=[1, 2],
        rules={"tradition": "finnish"},
    ),
    position("5S /", "5H KD"),
    position("2C 3H / 9D", "4C", piles="7S 7H /"),
    last_deal("TC 4H / QC", "AH 3D 6C 7C 4D", pile=""),
]
RARE_ENDINGS = [
    last_deal("TH / KC", "8S 2H 2D 3D 3C KD", pile="AS 2S 3S 4S 5S 6S"),
    last_deal("AD TD / AC KC", "AH TS KD 9S", pile=""),
    last_deal("KH 9C / 2D", "KD 9S 4C 3D", pile="", dealer=0),
]


def check(state, move, sentences):
    """The codes of these sentences, each of which must be true and able to be worded."""
    for code, facts in sentences:
        assert "other" not in facts or engine.is_legal(state, facts["other"])
        assert CLAIMS[code](state, move, **facts), (code, facts, move, state)
        for wordings in (WORDINGS, drawbacks.WORDINGS):
            if code in wordings:
                assert len(str(Reason([[say(code, **facts)]], wordings))) <= LONGEST
    return {code for code, _ in sentences}


@pytest.fixture(scope="module")
def states():
    found = [replay.state for rules in PRESETS.values() for replay in round_of(rules, 3)[1::3]]
    found += [replay.state for replay in from_play(30, seed=5)]
    return [*found, *map(composed, range(30)), *RARE, *(state for state, _, _ in EXAMPLES)]


@pytest.mark.parametrize(("state", "move", "reason"), EXAMPLES)
def test_wording(state, move, reason):
    assert str(mina.explain(view(state), parse_move(move))) == reason


def test_every_claim_about_the_cards_is_made_and_is_true_whenever_it_is(states):
    made = set()
    for state in states:
        seen, moves = view(state), list(islice(engine.legal_moves(state), 8))
        for move in moves:
            made |= check(state, move, merits(seen, move))
        if is_forced(state):
            made |= check(state, moves[0], [forced(seen, moves[0])])
        for move, other in permutations(engine.candidate_moves(state)[:3], 2):
            found = shortfalls(seen, other, move)
            made |= check(state, move, [say(code, other=other, **facts) for code, facts in found])
    assert made == {*WORDINGS, *drawbacks.WORDINGS} - ESTIMATES - COUNTED - GENERAL


def test_every_claim_about_best_play_is_made_and_is_true_whenever_it_is():
    made = set()
    taught = [step.state for lesson in lessons().values() for step in lesson.steps]
    counted = [state for state in taught if view(state).unseen == state.hands[1]]
    for state in [*counted, *RARE_ENDINGS, *map(last_cards, [*range(80), 874])]:
        for move in engine.legal_moves(state):
            made |= check(state, move, mina.explain(view(state), move).sentences)
    assert made >= COUNTED - {"ends_worse"}  # Each of the others checks that claim too.


@pytest.mark.parametrize(
    ("scores", "rules", "is_said"),
    [
        ([19, 9], {}, True),
        ([18, 9], {}, False),  # Short of the target.
        ([19, 10], {}, False),  # Nine more points and two sweeps would tie.
        ([19, 10], {"sweeps": False}, True),
        ([21, 0], {}, False),  # It was sure already.
    ],
)
def test_the_match_is_called_sure_only_once_nobody_can_catch_up(scores, rules, is_said):
    state = position("TD 5H / 9C 9D", "TC 9H", scores=scores, rules=rules)
    (first, *_) = merits(view(state), parse_move("capture TD TC"))
    assert (first.code == "clinches_match") is is_said


def test_a_match_that_is_called_sure_is_won_however_the_round_is_played_out():
    said = 0
    for seed in range(150):
        rng = Random(seed)
        players, partners = rng.choice([(2, False), (3, False), (4, True)])
        settings = {name: rng.random() < 0.3 for name in ("cancel_sweeps", "count_out", "draw")}
        rules = engine.Rules(players=players, partners=partners, **settings)
        state = engine.open_round(rules, rng.sample(engine.DECK, 52), 0)
        while state.stock or sum(map(int.bit_count, state.hands)) > 5:
            state = engine.advance(state, rng.choice(engine.candidate_moves(state)))
        sure = sure_points(state)
        scores = [rng.randrange(8, 17) for _ in sure]
        scores[rules.side_of(state.turn)] = 20 - sure[rules.side_of(state.turn)]
        state = state._replace(scores=tuple(scores))
        for move in engine.legal_moves(state):
            said += "clinches_match" in check(state, move, merits(view(state), move))
    assert said >= 10


def last_cards(seed):
    """The last four cards of a round that is about level, and may end the match."""
    rng = Random(seed)
    deck = [engine.write_card(card) for card in rng.sample(engine.DECK, 52)]
    own, hers, loose, pile = (" ".join(deck[a:b]) for a, b in pairwise([0, 2, 4, 7, 29]))
    rules, scores = {"spades": rng.choice(["majority", "pips"])}, [rng.choice([0, 15]), 0]
    return last_deal(f"{own} / {hers}", loose, pile, rules=rules, scores=scores)


def test_a_hint_answers_the_tempting_move_truly_and_briefly():
    answered = 0
    for replay in from_play(12, seed=6):
        move, reason = mina.hint(view(replay.state))
        check(replay.state, move, reason.sentences)
        assert len(str(reason)) <= LONGEST
        if tempting := tempting_move(replay.view(), move):
            assert [facts.get("other") for _, facts in reason.sentences].count(tempting) == 1
            answered += 1
    assert answered


@pytest.mark.parametrize(
    ("gap", "rest"),
    [
        (2, " Taking 8♠, 5♦ and 3♣ with 8♥ would let a 9 take the whole table."),
        (
            0,
            " Taking 8♠, 5♦ and 3♣ with 8♥ would let a 9 take the whole table. It is a close call.",
        ),
        (-2, ""),
    ],
)
def test_an_objection_is_weighed_and_none_is_made_to_a_better_move(monkeypatch, gap, rest):
    monkeypatch.setattr("game.mina.advice.hints.comparison.appraise", lambda *_, seed: [gap, 0])
    monkeypatch.setattr("game.mina.advice.hints.comparison.choose", lambda *_, seed: None)
    reason = mina.explain(view(position("8H / 2C", "8S 5D 3C 9H")), parse_move("capture 8H 8S"))
    assert str(reason) == f"Wins two cards, including one spade.{rest}"


@pytest.mark.parametrize(
    ("gap", "ending"),
    [
        (0.2, "Trailing K♥ is about as good."),
        (0.5, "Trailing K♥ does a little worse against the likely hands."),
        (1.8, "Trailing K♥ does about 2 points worse against the likely hands."),
    ],
)
def test_with_no_fact_to_give_the_estimate_is_given(monkeypatch, gap, ending):
    monkeypatch.setattr("game.mina.advice.hints.comparison.appraise", lambda *_, seed: [gap, 0])
    state = position("KH QS / 2C 3C", "JD 9H")
    assert str(mina.explain(view(state), parse_move("trail QS"))).endswith(ending)


@pytest.mark.parametrize(
    ("hand", "loose", "move", "tempting"),
    [
        ("8H AC", "5D 3C AD KS", "capture 8H 5D 3C", "capture AC AD"),
        ("8H 3D", "5D 8C KS", "build 8 3D 5D 8C", "capture 8H 8C"),
        ("8H 3D", "5D KS", "trail 3D", "build 8 3D 5D"),
        ("AH 3D", "KS", "trail AH", "trail 3D"),
        ("4H 3D", "KS", "trail 4H", None),
    ],
)
def test_the_tempting_move_is_the_one_that_looks_richest(hand, loose, move, tempting):
    found = tempting_move(view(position(f"{hand} / 2C", loose)), parse_move(move))
    assert found == (tempting and parse_move(tempting))


@pytest.mark.parametrize(
    ("gap", "rest"),
    [(0.2, "is about as good."), (2, "would leave the rest of your hand nothing to capture.")],
)
def test_a_slight_fault_is_given_only_against_a_clearly_worse_move(monkeypatch, gap, rest):
    monkeypatch.setattr("game.mina.advice.hints.comparison.appraise", lambda *_, seed: [gap, 0])
    state = position("KH QS / 2C 3C", "KD JD")
    monkeypatch.setattr(
        "game.mina.advice.hints.comparison.shortfalls", lambda *_: [say("nothing_next")]
    )
    assert str(mina.explain(view(state), parse_move("trail QS"))).endswith(rest)


def test_a_sweep_that_would_only_cancel_one_is_missed_and_not_allowed():
    state = last_deal("5H KH / QC", "5D", pile="", rules={"cancel_sweeps": True}, sweeps=[0, 1])
    worse = engine.Replay(state).play_all(["trail KH", "trail QC", "capture 5H 5D"])
    better = engine.Replay(state).play_all(["capture 5H 5D", "trail QC", "trail KH"])
    codes = [code for code, _ in shortfalls_at_end(view(state), worse, better)]
    assert [code for code in codes if "sweep" in code] == ["ends_without_sweep"]


def test_a_hint_is_the_experts_move_and_asking_again_gives_the_same():
    for replay in from_play(4, seed=6):
        seen = replay.view()
        move = mina.choose(seen, "expert", seed="hint")
        assert mina.hint(seen) == mina.hint(seen) == (move, mina.explain(seen, move))


def test_an_illegal_move_gets_no_explanation():
    with pytest.raises(IllegalMove):
        mina.explain(view(position("4H / 2C", "6D")), parse_move("capture 4H 6D"))


@pytest.mark.parametrize(("scores", "tempting"), [([0, 0], "AH AD"), ([18, 20], "9H 4C 5D")])
def test_a_card_tempts_only_while_somebody_can_score_it(scores, tempting):
    rules = {"tradition": "dominican"}
    state = position("AH 9H KC / 2C 3C 6C", "AD 4C 5D", rules=rules, scores=scores)
    found = tempting_move(engine.view_of(state, 0), engine.parse_move("trail KC"))
    assert found.cards == cards(tempting)
