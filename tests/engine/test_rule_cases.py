import json
from pathlib import Path

import pytest

from game import engine

LINES = Path(__file__).with_name("rule_cases.jsonl").read_text(encoding="utf-8").splitlines()


@pytest.mark.parametrize("case", list(map(json.loads, LINES)), ids=lambda case: case["name"])
def test_the_checker_and_the_list_agree_with(case):
    state = engine.read_position(case["position"])
    moves = set(engine.legal_moves(state))
    for verdict, texts in [(True, case["legal"]), (False, case["illegal"])]:
        for text in texts:
            move = engine.parse_move(text)
            assert engine.is_legal(state, move) is verdict, text
            assert (move in moves) is verdict, text
