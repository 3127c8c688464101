import shlex
import sys
from contextlib import closing
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from game.engine import PRESETS, Replay, Rules
from game.mina.arena.matches import Mirror, play_mirror
from game.mina.arena.players import ArenaError, Level, Program
from game.mina.arena.reports import report, share_interval
from tests.engine.tables import opening

GREEDY = Level("greedy")
OUTSIDE_GREEDY = """
import json, sys
from game import protocol
for line in sys.stdin:
    print(json.dumps(protocol.answer({**json.loads(line), "level": "greedy"})), flush=True)
"""


def python(source):
    return shlex.join([sys.executable, "-c", source])


def mirrors(*wins):
    return [Mirror(2, won, 6, 6.0 * (won - 1), ([0.001], [0.004])) for won in wins]


@pytest.mark.parametrize("preset", ["classic", "three-handed", "partnership"])
def test_a_player_against_itself_gets_an_exactly_even_share(preset):
    mirror = play_mirror([GREEDY, GREEDY], PRESETS[preset], "seed")
    assert (mirror.matches, mirror.wins, mirror.lead) == (PRESETS[preset].sides, 1, 0)


def test_an_outside_program_is_told_enough_to_play_as_the_level_does():
    rules = Rules(target=11)
    with closing(Program(python(OUTSIDE_GREEDY))) as program:
        outside = play_mirror([program, Level("random")], rules, "seed")
    assert outside[:4] == play_mirror([GREEDY, Level("random")], rules, "seed")[:4]


@pytest.mark.parametrize(
    ("source", "complaint"),
    [
        ("", "stopped without answering"),
        ("input(); print('hello')", "answered with no move: 'hello'"),
        ("""input(); print('{"move": "capture 2C"}')""", "played 'capture 2C'"),
    ],
)
def test_a_faulty_program_is_named_with_its_fault(source, complaint):
    state = opening(Rules(), 1)
    with closing(Program(python(source))) as program, pytest.raises(ArenaError, match=complaint):
        program.answer(state, Replay(state), seed=1)


def test_the_report():
    assert report(["new", "old"], mirrors(*[2, 2, 1, 0] * 25)).splitlines() == [
        "new won 125 of 200 matches against old",
        "Win share: 62.5% (95% interval 54.1% to 70.2%)",
        "Lead a round: +0.25 ± 0.16",
        "Time a move, new: mean 1.0 ms, p95 1.0 ms, worst 1.0 ms",
        "Time a move, old: mean 4.0 ms, p95 4.0 ms, worst 4.0 ms",
    ]


def test_a_clean_sheet_still_leaves_room_for_doubt():
    assert share_interval(mirrors(*[2] * 10)) == pytest.approx((0.722, 1), abs=1e-3)


def test_the_command_gives_the_same_result_as_playing_the_mirrors_here():
    out = StringIO()
    call_command("arena", "greedy", "random", matches=5, seed=3, workers=2, verbosity=0, stdout=out)
    here = [play_mirror([GREEDY, Level("random")], Rules(), f"3:{number}") for number in range(3)]
    assert out.getvalue().splitlines()[:3] == report(["greedy", "random"], here).splitlines()[:3]


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["exprt", "greedy"], "neither a program nor a level"),
        (["", "greedy"], "neither a program nor a level"),
        (["expert", "greedy", "--matches=0"], "at least 1"),
    ],
)
def test_the_command_refuses_nonsense(arguments, complaint):
    with pytest.raises(CommandError, match=complaint):
        call_command("arena", *arguments, verbosity=0)
