"""`cassino verify FILE`. A test without the database fails if the command makes a query."""

import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from game import engine
from game.audits.reading import MAX_BYTES
from game.engine import Replay, Rules
from game.engine.shuffle import seal_of, shuffled_deck
from game.records import record_of
from tests.matches import greedy

SECRET, CUT = "5e" * 32, "héllo|2"


@pytest.fixture
def record():
    rules, rounds, score = Rules(), [], None
    while score is None or score.winner is None:
        number = len(rounds) + 1
        deck, dealer = shuffled_deck(SECRET, CUT, number), engine.dealer_of_round(rules, number)
        replay = Replay(engine.open_round(rules, deck, dealer, score and score.totals))
        while not replay.state.is_over:
            replay = replay.play(greedy(replay.view()))
        score = engine.score_round(replay.state)
        rounds.append(
            {
                "dealer": dealer,
                "deck": [engine.write_card(card) for card in deck],
                "moves": [engine.write_move(turn.move) for turn in replay.turns],
                "points": list(score.points),
            }
        )
    seats = [{"name": "Guest", "cut": cut} for cut in CUT.split("|")]
    shuffle = {"seal": seal_of(SECRET), "secret": SECRET, "cut": CUT, "seats": seats}
    return {"format": 1, "rules": {}, **shuffle, "rounds": rounds, "winner": score.winner}


@pytest.fixture
def verify(tmp_path):
    def run(content):
        path, output = tmp_path / "record.json", StringIO()
        path.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
        call_command("verify", path, stdout=output)
        return output.getvalue()

    return run


def test_a_record_saved_again_reads_the_same(record, verify):
    report = verify(record)
    assert "The record is sound" in report
    assert f"Winner: side {record['winner']}" in report
    text = json.dumps(record, indent="\t", sort_keys=True, ensure_ascii=False)
    for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-16-be"):
        assert verify(text.replace("\n", "\r\n").encode(encoding)) == report


def test_a_match_may_be_abandoned_at_any_point(record, verify):
    first, second, *_ = record["rounds"]
    second |= {"moves": second["moves"][:7], "points": None}
    for rounds in ([], [first], [first, second]):
        assert "abandoned" in verify(record | {"rounds": rounds, "winner": None})


@pytest.mark.parametrize(
    ("tamper", "fault"),
    [
        (lambda r: r.update(secret="0" * 64), "^The seal is not"),
        (lambda r: r.update(secret="x", seal=seal_of("x")), "^The secret is not 64 hex"),
        (lambda r: r.update(cut="other"), "^The cut is not"),
        (lambda r: r.update(seats=[{"cut": CUT}, {}]), "^A seat's cut is"),
        (lambda r: r["seats"].append({}), "^The rules call for 2 seats"),
        (lambda r: r["rounds"][1].update(dealer=1), "^Round 2's dealer"),
        (lambda r: r["rounds"][1]["deck"].reverse(), "^Round 2's deck is not.* Card 1 should"),
        (lambda r: r["rounds"][1]["deck"].pop(), "^Round 2's deck can't be dealt"),
        (lambda r: r["rounds"][0]["moves"].pop(2), "^Round 1, move 3 is not legal"),
        (lambda r: r["rounds"][0]["moves"].append("trail AS"), "^Round 1, move 49 is not legal"),
        (lambda r: r["rounds"][0].update(points=[11, 11]), "^Round 1's points"),
        (lambda r: r["rounds"][0].update(moves=[], points=None), "^Round 2 was dealt before"),
        (lambda r: r["rounds"].append(r["rounds"][0]), "after the match was won"),
        (lambda r: r["rounds"].pop(), "by the moves it is nobody"),
        (lambda r: r.update(winner=1 - r["winner"]), "^The winner is given as"),
        (lambda r: r.update(format=2), "Only format 1"),
        (lambda r: r.update(format=True), "must be a whole number"),
        (lambda r: r.pop("secret"), "once the match is over"),
        (lambda r: r.update(rules={"jokers": 2}), "no setting called 'jokers'"),
        (lambda r: r.update(cut="\ud800"), "not valid Unicode"),
        (lambda r: r["rounds"][1].pop("deck"), 'Round 2 has no "deck"'),
        (lambda r: r["rounds"][0].update(moves=[None]), "must be text"),
    ],
)
def test_the_first_thing_wrong_is_named(record, verify, tamper, fault):
    tamper(record)
    with pytest.raises(CommandError, match=fault):
        verify(record)


REFUSALS = {
    "not JSON": b'{"format": 1,',
    "must be an object": b"[]",
    "not Unicode": b'{"cut": "h\xe9llo"}',
    "given twice": b'{"winner": 0, "winner": 1}',
    "nested too deeply": b"[" * 100_000,
    "too long to read": b"9" * 10_000,
    "is over 4 MB": b" " * (MAX_BYTES + 1),
}


@pytest.mark.parametrize("reason", REFUSALS)
def test_a_file_that_is_no_record_is_refused(verify, reason):
    with pytest.raises(CommandError, match=reason):
        verify(REFUSALS[reason])


def test_a_missing_file_is_refused(tmp_path):
    with pytest.raises(CommandError, match="No such file"):
        call_command("verify", tmp_path / "absent.json")


def test_the_sites_own_record_is_sound(completed, verify, django_assert_num_queries):
    record = record_of(completed)
    with django_assert_num_queries(0):
        assert "Winner: side 0" in verify(record)
