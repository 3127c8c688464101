"""Seeded nonsense, given to every parser, is read or refused."""

import io
import json

import pytest
from django.core.management import CommandError, call_command
from hypothesis import given, settings
from hypothesis import strategies as st

from game import engine, protocol
from game.records import record_of
from tests.fuzzing.nonsense import NONSENSE
from tests.matches import guest_of, play_to, start

seeded = settings(derandomize=True, deadline=None, max_examples=300, database=None)

scalars = st.one_of(
    st.none(), st.booleans(), st.integers(), st.floats(), st.text(), st.sampled_from(NONSENSE)
)
anything = st.recursive(
    scalars, lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner), max_leaves=4
)


def spoiled(data, draw):
    """The data with one part, at any depth, replaced."""
    if not isinstance(data, dict | list) or not data or draw(st.integers(0, 5)) == 0:
        return draw(anything | st.integers(0, 14) | st.sampled_from(["AS", "KD", "trail 8S"]))
    key = draw(st.sampled_from(list(data) if isinstance(data, dict) else range(len(data))))
    copy = data.copy()
    copy[key] = spoiled(data[key], draw)
    return copy


@seeded
@given(st.lists(st.sampled_from([*NONSENSE, "trail", "capture", "8", "3H", "10d"]) | st.text()))
def test_the_notation(words):
    try:
        move = engine.parse_move(" ".join(words))
    except engine.Unreadable:
        return
    assert engine.parse_move(engine.write_move(move)) == move


POSITION = engine.write_position(
    engine.read_position(
        {
            "hands": [["3H", "8S"], ["6C", "KD"]],
            "loose": ["5C"],
            "builds": [{"value": 6, "cards": ["2D", "4H"], "owner": 1}],
            "stock": ["9S", "9H"],
        }
    )
)


@seeded
@given(st.sampled_from(["moves", "play", "choose"]), st.data())
def test_the_engines_requests(op, data):
    request = {"op": op, "position": POSITION, "moves": ["trail 3H"], "level": "strong", "seed": 1}
    line = json.dumps(spoiled(request, data.draw)).encode()
    (reply,) = map(json.loads, protocol.replies(io.BytesIO(line)))
    assert reply.keys() & {"error", "moves", "move", "position"}


@pytest.mark.django_db
def test_the_record_reader(client, tmp_path):
    match = start(guest_of(client), target=1)
    play_to(match)
    record, path, refusals = record_of(match), tmp_path / "record.json", []

    @settings(seeded, max_examples=150)
    @given(st.data())
    def check(data):
        path.write_text(json.dumps(spoiled(record, data.draw)))
        try:
            call_command("verify", str(path), stdout=io.StringIO())
        except CommandError as refusal:
            refusals.append(refusal)

    check()
    assert len(refusals) > 75
