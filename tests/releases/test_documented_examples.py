"""The Engine and Mina pages show what a release promises to programs, so their examples run."""

import inspect
import json
import os
import re
import subprocess

import pytest

from game import engine, mina
from tests.hosting.servers import CASSINO, CHECKOUT


def found_in(page, pattern):
    (path,) = (CHECKOUT / "docs").rglob(page)
    return re.findall(pattern, path.read_text(), re.DOTALL | re.MULTILINE)


def each_example_in(language):
    pattern = rf"^```{language}\n(.*?)^```"
    found = found_in("engine.md", pattern) + found_in("mina.md", pattern)
    assert found
    return pytest.mark.parametrize("example", found, ids=range(len(found)))


@each_example_in("python")
def test_the_python_runs(example):
    exec(example, {})


@each_example_in("console")
def test_a_command_prints_what_is_shown(example, tmp_path):
    env = {"PATH": f"{CASSINO.parent}:{os.defpath}", "CASSINO_DATA_DIR": str(tmp_path)}
    for exchange in re.split(r"^\$ ", example, flags=re.MULTILINE)[1:]:
        command, _, shown = exchange.partition("\n")
        assert subprocess.check_output(command, shell=True, env=env, text=True) == shown


@each_example_in("json")
def test_a_position_can_be_played(example):
    assert list(engine.legal_moves(engine.read_position(json.loads(example))))


def test_mina_takes_the_arguments_that_are_shown():
    calls = found_in("mina.md", r"^\| `(\w+)\((.*?)\)` \|")
    assert calls
    for name, shown in calls:
        parameters = inspect.signature(getattr(mina, name)).parameters.values()
        assert ", ".join(str(one.replace(annotation=one.empty)) for one in parameters) == shown
