"""These need the scratch server of `.ci/with-postgres`."""

import os
import subprocess
from secrets import token_hex

import pytest

from tests.hosting.servers import CASSINO, Guest, environment, run, serving

pytestmark = pytest.mark.deploy

# Every stored value, to the microsecond.
PRINT_ROWS = """
import json
from django.apps import apps
for model in apps.get_models(include_auto_created=True):
    rows = list(model._base_manager.order_by("pk").values())
    print(json.dumps(rows, default=str, sort_keys=True))
"""
# As an award is stored today. Its model fills in the reason when it is read.
DROP_REASONS = """
from django.db import connection
connection.cursor().execute("UPDATE accounts_ledgerline SET reason = '' WHERE code <> ''")
"""


def new_database():
    assert "PG_RESTART" in os.environ, "Run these tests through .ci/with-postgres."
    url, name = os.environ["DATABASE_URL"], f"site_{token_hex(4)}"
    subprocess.check_call(["createdb", "--maintenance-db", url, name])
    return f"{url.rpartition('/')[0]}/{name}"


def cassino(*arguments, env):
    status, output = run(CASSINO, *arguments, env=env)
    assert status == 0, output
    return output


def test_two_servers_start_together_on_one_data_folder(tmp_path):
    with serving(environment(tmp_path), environment(tmp_path)) as sites:
        Guest().play(*sites)


def test_two_servers_serve_one_match_in_turn_and_outlast_a_restart(tmp_path):
    shared = {"DATABASE_URL": new_database(), "SECRET_KEY": token_hex(32)}
    with serving(*(environment(tmp_path / name, **shared) for name in "ab")) as sites:
        Guest().play(*sites)
        subprocess.check_call(os.environ["PG_RESTART"], shell=True)
        Guest().play(*sites)


def test_a_site_moves_to_postgresql_and_is_restored_from_a_dump(old_site, tmp_path):
    first, second, dump = new_database(), new_database(), tmp_path / "cassino.dump"
    before = environment(old_site)
    moved, restored = before | {"DATABASE_URL": first}, before | {"DATABASE_URL": second}
    cassino("migrate", env=before)
    cassino("shell", "--no-imports", "--command", DROP_REASONS, env=before)
    cassino("copy_from_sqlite", env=moved)
    assert "already has" in run(CASSINO, "copy_from_sqlite", env=moved)[1]
    subprocess.check_call(["pg_dump", "--format=custom", "--file", dump, first])
    subprocess.check_call(["pg_restore", "--no-owner", "--dbname", second, dump])

    show = ("shell", "--no-imports", "--command", PRINT_ROWS)
    assert cassino(*show, env=restored) == cassino(*show, env=before)
    with serving(restored) as sites:
        Guest().play(*sites)
    assert "replayed: 3. They and the ledger are sound" in cassino("verify", env=restored)
