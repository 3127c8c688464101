import subprocess
import sys
from importlib import import_module
from unittest import mock

import pytest

from game.moved import MOVED
from game.players import Player
from game.services import transactions

pytestmark = pytest.mark.filterwarnings("ignore:.* has moved to :DeprecationWarning")


@pytest.mark.parametrize("old", MOVED)
def test_an_old_path_says_where_to_go(old):
    import_module(old.rpartition(".")[0])
    sys.modules.pop(old, None)
    with pytest.warns(DeprecationWarning, match=f"^{old} has moved to {MOVED[old].modules[0]}"):
        module = import_module(old)
    assert set(MOVED[old].renamed) <= {name for name in dir(module) if hasattr(module, name)}


def test_old_names_are_the_very_same_objects():
    from game.services.locking import locked

    from game import visitors

    assert (visitors.Player, locked) == (Player, transactions.match_transaction)
    assert not hasattr(visitors, "nothing")


def test_a_star_import_brings_the_old_names():
    names = {}
    exec("from game.services.locking import *", names)
    assert names["lock"] is transactions.load_for_update


@pytest.mark.parametrize(
    ("old", "new", "name"),
    [
        ("game.limits", "game.web.rate_limits", "WINDOW"),
        ("game.visitors", "game.web.visitors", "Player"),
        ("game.visitors", "game.web.middleware", "visitor_middleware"),
    ],
)
def test_patching_an_old_path_reaches_the_code_and_is_undone(old, new, name):
    home = import_module(new)
    usual = getattr(home, name)
    with mock.patch(f"{old}.{name}", "patched"):
        assert getattr(home, name) == "patched"
    assert getattr(home, name) is usual


def test_old_modules_are_attributes_and_need_no_more_set_up_than_before():
    program = "import game.mina; print(game.visitors.Player().name, game.mina.sights.STAND.card)"
    assert subprocess.check_output([sys.executable, "-c", program], env={}) == b"Guest 0\n"
