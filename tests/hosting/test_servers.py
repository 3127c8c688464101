"""These need the scratch server of `.ci/with-postgres`."""

import os
import re
import subprocess
from secrets import token_hex

import pytest

from tests.hosting.servers import CASSINO, CHECKOUT, Guest, cassino, environment, run, serving

pytestmark = pytest.mark.deploy

# Every stored value, to the microsecond.
PRINT_ROWS = """
import json
from django.apps import apps
for model in apps.get_models(include_auto_created=True):
    rows = list(model._base_manager.order_by("pk").values())
    print(json.dumps(rows, default=str, sort_keys=True))
"""
# Runs here what `docker compose` would run in a container.
DOCKER = r"""#!/bin/bash
case $2 in
  exec) tool=$5; shift 5
    [[ $1 == -U ]] && set -- --dbname "$DATABASE_URL" "${@:3}"
    [[ ${*: -1} == postgres ]] && set -- "${@:1:$#-1}"
    exec "$tool" "$@" ;;
  cp) exec cp "${3/site:\/data/$CASSINO_DATA_DIR}" "$4" ;;
  run) exec sh -c "${8/\/data/$CASSINO_DATA_DIR}" ;;
esac
"""
SHOW_ROWS = ("shell", "--no-imports", "--command", PRINT_ROWS)


def new_database():
    assert "PG_RESTART" in os.environ, "Run these tests through .ci/with-postgres."
    url, name = os.environ["DATABASE_URL"], f"site_{token_hex(4)}"
    subprocess.check_call(["createdb", "--maintenance-db", url, name])
    return f"{url.rpartition('/')[0]}/{name}"


def test_two_servers_start_together_on_one_data_folder(tmp_path):
    with serving(environment(tmp_path), environment(tmp_path)) as sites:
        Guest().play(*sites)


def test_two_servers_serve_one_match_in_turn_and_outlast_a_restart(tmp_path):
    shared = {"DATABASE_URL": new_database(), "SECRET_KEY": token_hex(32)}
    with serving(*(environment(tmp_path / name, **shared) for name in "ab")) as sites:
        Guest().play(*sites)
        subprocess.check_call(os.environ["PG_RESTART"], shell=True)
        Guest().play(*sites)


def test_two_servers_that_start_together_on_an_old_site_back_it_up_once(old_site):
    with serving(environment(old_site), environment(old_site)) as sites:
        Guest().play(*sites)
    assert len(list(old_site.glob("before-migrating-*"))) == 1


@pytest.fixture
def moved(old_site):
    """The environment of a site that has moved to PostgreSQL."""
    before = environment(old_site)
    moved = before | {"DATABASE_URL": new_database()}
    cassino("migrate", env=before)
    cassino("copy_from_sqlite", env=moved)
    return moved


def test_a_site_moves_to_postgresql_once(moved, old_site):
    assert "already has" in run(CASSINO, "copy_from_sqlite", env=moved)[1]
    assert cassino(*SHOW_ROWS, env=moved) == cassino(*SHOW_ROWS, env=environment(old_site))


def test_no_key_is_made_for_a_postgresql_site_that_had_one(moved, tmp_path):
    status, output = run(CASSINO, "migrate", env=moved | environment(tmp_path / "new"))
    assert (status, "secret-key is missing" in output) == (1, True)
    assert not (tmp_path / "new/secret-key").exists()


@pytest.mark.parametrize("manual", ["operations.md", "hosting.md"])
def test_the_documented_restore_is_all_or_nothing(moved, manual, old_site, tmp_path):
    scripts = re.findall(r"```sh\n(.*?)```", (CHECKOUT / "docs" / manual).read_text(), re.DOTALL)
    back_up, restore = (script for script in scripts if "cassino.dump" in script)
    (tmp_path / "docker").write_text(DOCKER)
    (tmp_path / "docker").chmod(0o755)

    def follow(script, env):
        path = {"PATH": f"{tmp_path}:{env['PATH']}"}
        return run("sh", "-c", script, env=env | path, cwd=tmp_path)

    assert follow(back_up, moved) == (0, "")
    new = environment(tmp_path / "new", DATABASE_URL=new_database())
    cassino("createsuperuser", "--noinput", "--username=newcomer", "--email=n@o.org", env=new)
    # As a later version might add.
    later = "CREATE TABLE later (match uuid REFERENCES game_match)"
    subprocess.check_call(["psql", new["DATABASE_URL"], "--command", later])
    before, dump = cassino(*SHOW_ROWS, env=new), (tmp_path / "cassino.dump").read_bytes()

    (tmp_path / "cassino.dump").write_bytes(dump[:-500])
    assert follow(restore, new)[0] != 0
    # This one is whole, and fails only once its rows are going in.
    (tmp_path / "cassino.dump").write_bytes(dump.replace(b"ADD CONSTRAINT", b"ADD CONSTRAIN!"))
    assert "syntax error" in follow(restore, new)[1]
    assert cassino(*SHOW_ROWS, env=new) == before

    (tmp_path / "cassino.dump").write_bytes(dump)
    for script in (restore, back_up, restore):
        status, output = follow(script, new)
        assert status == 0, output
    assert cassino(*SHOW_ROWS, env=new) == cassino(*SHOW_ROWS, env=moved)
    if "docker" in restore:
        assert (tmp_path / "new/secret-key").read_text() == (old_site / "secret-key").read_text()
    with serving(new) as sites:
        Guest().play(*sites)
    assert "replayed: 3. They and the ledger are sound" in cassino("verify", env=new)
