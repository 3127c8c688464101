"""A program written against any release keeps working."""

import json
import re
from importlib import import_module
from operator import attrgetter
from pathlib import Path
from uuid import uuid4

import pytest
from django.urls import resolve, reverse

from tests.releases.interface import arguments_of, flags, routes

pytestmark = pytest.mark.filterwarnings("ignore:.* has moved to :DeprecationWarning")

EXAMPLES = {"uuid": uuid4(), "int": 1, "slug": "a", "path": "1", "str": "a"}


@pytest.fixture(
    params=sorted(Path(__file__).parent.glob("interface-*.json")), ids=attrgetter("stem")
)
def released(request):
    return json.loads(request.param.read_text())


def accepts(now, then):
    """Whether every call that fitted the released arguments fits the present ones."""
    by_place = [one.strip("=") for one in then if not one.startswith("*")]
    if [one.strip("=") for one in now[: len(by_place)]] != by_place:
        return False
    is_optional, was_optional = (
        {one.strip("*="): "=" in one for one in some} for some in (now, then)
    )
    return was_optional.keys() <= is_optional.keys() and all(
        optional or was_optional.get(name) is False for name, optional in is_optional.items()
    )


@pytest.mark.parametrize(
    ("now", "is_accepted"),
    [
        ("a b= *c", True),
        ("a= b= d= *c *e=", True),
        ("a b= c", True),
        ("b= a *c", False),
        ("a b *c", False),
        ("a *b= *c", False),
        ("a b=", False),
        ("a b= *c *d", False),
    ],
)
def test_what_counts_as_keeping_the_arguments(now, is_accepted):
    assert accepts(now.split(), ["a", "b=", "*c"]) == is_accepted


def test_every_module_imports(released):
    for name in released["modules"]:
        assert import_module(name).__name__ == name


def test_every_promised_name_keeps_its_arguments(released):
    changed = []
    for path, then in released["names"].items():
        module, name = path.split(":")
        now = arguments_of(attrgetter(name)(import_module(module)))
        if then is not None and (now is None or not accepts(now, then)):
            changed.append((path, then, now))
    assert changed == []


def test_every_route_resolves_under_its_name(released):
    present = list(routes())
    assert [route for route in released["routes"] if route not in present] == []

    for route, name in released["routes"]:
        if name and "(?P" not in route:
            parts = re.findall(r"<(\w+):(\w+)>", route)
            address = reverse(name, kwargs={part: EXAMPLES[kind] for kind, part in parts})
            assert address == re.sub(r"<(\w+):\w+>", lambda part: str(EXAMPLES[part[1]]), route)
            resolve(address)


def test_every_command_keeps_its_flags(released):
    present = dict(flags())
    for command, then in released["flags"].items():
        assert set(then) <= set(present[command])
