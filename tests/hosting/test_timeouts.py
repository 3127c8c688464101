import subprocess
import sys

import pytest
from django.db import connection, connections

from cassino_site.timeouts import limit_waits
from tests.pages import post

pytestmark = [
    pytest.mark.skipif(connection.vendor != "postgresql", reason="These are PostgreSQL's."),
    pytest.mark.django_db(transaction=True),
]


@pytest.fixture
def rival():
    other = connections.create_connection("default")
    yield other
    other.close()
    connection.close()


def test_a_locked_table_gives_a_503(client, match, rival, settings):
    client.raise_request_exception = False
    settings.POSTGRESQL_TIMEOUTS = {"lock_timeout": "20ms"}
    limit_waits(connection)
    rival.cursor().execute("BEGIN; LOCK TABLE game_move")
    assert post(client, match, "move", ply=0, card="KD", action="trail").status_code == 503


def test_the_hosts_own_value_is_kept(rival):
    options = rival.settings_dict["OPTIONS"] | {"options": "-c lock_timeout=0"}
    rival.settings_dict = rival.settings_dict | {"OPTIONS": options}
    limit_waits(rival)
    shown = "SELECT current_setting('lock_timeout'), current_setting('statement_timeout')"
    assert rival.cursor().execute(shown).fetchone() == ("0", "6s")


def test_the_site_has_the_limits_and_commands_do_not():
    show = "print(connection.cursor().execute('SHOW lock_timeout').fetchone()[0])"
    script = f"{show}; connection.close(); import cassino_site.wsgi; {show}"
    command = [sys.executable, "manage.py", "shell", "-v0", "-c"]
    printed = subprocess.check_output([*command, f"from django.db import connection; {script}"])
    assert printed.split() == [b"0", b"3s"]
