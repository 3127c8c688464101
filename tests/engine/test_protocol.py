import io
import json
import os
import subprocess
import sys

import pytest

from game import mina, protocol
from game.engine import DECK, write_card

WHOLE_DECK = [write_card(card) for card in DECK]
SMALL = {"hands": [["8S"], ["KC"]], "loose": ["5H", "3C"], "scores": [20, 0]}


def ask(*requests):
    lines = (line if isinstance(line, bytes) else json.dumps(line).encode() for line in requests)
    return [json.loads(reply) for reply in protocol.replies(io.BytesIO(b"\n".join(lines)))]


def test_deal():
    (reply,) = ask({"op": "deal", "deck": WHOLE_DECK, "dealer": 1, "scores": [3, 4]})
    position = reply["position"]
    assert position["hands"] == [["AS", "AH", "2D", "2C"], ["AD", "AC", "3S", "3H"]]
    assert (position["stock"], position["scores"]) == (WHOLE_DECK[12:], [3, 4])


def test_moves():
    assert ask({"op": "moves", "position": SMALL}) == [{"moves": ["trail 8S", "capture 8S 3C 5H"]}]


@pytest.mark.parametrize("rules", [{}, {"royal": True}, {"royal": True, "full_captures": True}])
def test_too_many_moves(rules):
    loose = [card for card in WHOLE_DECK if card not in ("TS", "2C", "KS")]
    position = {"rules": rules, "hands": [["TS", "2C"], ["KS"]], "loose": loose}
    assert ask({"op": "moves", "position": position})[0]["error"] == "too_many_moves"


def test_play_scores_a_finished_round():
    half, whole = ask(
        {"op": "play", "position": SMALL, "moves": ["capture 8S 5H 3C"]},
        {"op": "play", "position": SMALL, "moves": ["capture 8S 5H 3C", "trail KC"]},
    )
    assert "score" not in half
    assert whole["score"] == {"points": [5, 0], "totals": [25, 0], "winner": 0}
    assert ask({"op": "moves", "position": whole["position"]}) == [{"moves": []}]


@pytest.mark.parametrize("level", [*mina.LEVELS, *mina.BASELINES])
def test_choose_answers_for_the_seat_then_to_move(level):
    request = {"op": "choose", "position": SMALL, "moves": ["trail 8S"], "level": level, "seed": 1}
    assert ask(request) == [{"move": "trail KC"}]


@pytest.mark.parametrize(
    ("line", "code"),
    [
        (b"", "bad_json"),
        (b"{", "bad_json"),
        (b"\xff\xfe\x00", "bad_json"),
        pytest.param(b"[" * 200_000, "bad_json", id="deep"),
        pytest.param(b"9" * 50_000, "bad_json", id="huge number"),
        pytest.param(b" " * 3_000_000, "too_long", id="huge line"),
        ([], "bad_request"),
        ({"op": ["deal"]}, "bad_op"),
        ({"op": "deal", "deck": WHOLE_DECK[1:], "dealer": 0}, "bad_deck"),
        ({"op": "play", "position": SMALL}, "bad_request"),
        ({"op": "play", "position": SMALL, "moves": ["capture 8S 5H"]}, "no_split"),
        ({"op": "play", "position": SMALL, "moves": [7]}, "bad_move"),
        ({"op": "choose", "position": SMALL, "level": "wizard"}, "bad_level"),
        ({"op": "choose", "position": {"hands": [[], []]}}, "round_over"),
    ],
)
def test_a_bad_line_gets_an_error_and_the_next_is_answered(line, code):
    refused, answered = ask(line, {"op": "moves", "position": SMALL})
    assert refused["error"] == code
    assert refused["message"]
    assert "moves" in answered


def test_the_command_answers_each_line_at_once_without_a_database(tmp_path):
    environment = os.environ | {
        "CASSINO_DATA_DIR": str(tmp_path),
        "DJANGO_SETTINGS_MODULE": "cassino_site.settings",
    }
    with subprocess.Popen(
        [sys.executable, "manage.py", "engine"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
        env=environment,
    ) as engine:
        print(json.dumps({"op": "moves", "position": SMALL}), file=engine.stdin, flush=True)
        assert "trail 8S" in json.loads(engine.stdout.readline())["moves"]
    assert engine.returncode == 0
    assert not list(tmp_path.glob("*.sqlite3"))
