import sys
import tomllib
import zoneinfo

import pytest
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.hosting.folders import damage
from tests.hosting.servers import CHECKOUT


@pytest.fixture
def site(old_site, site_in):
    with site_in(old_site):
        call_command("migrate", verbosity=0)
    return old_site


@pytest.mark.parametrize("table", ["game_match", "game_move"])
def test_a_damaged_table_is_noticed(site, site_in, client, table):
    damage(site, table)
    with site_in(site):
        assert client.get("/healthz").status_code == 503


def test_no_table_is_sorted_or_read_through(site, site_in, client):
    with site_in(site):
        with CaptureQueriesContext(connection) as queries:
            assert client.get("/healthz").status_code == 200
        for sql in [query["sql"] for query in queries]:
            assert sql.endswith("LIMIT 1")
            assert "TEMP" not in str(
                connection.cursor().execute(f"EXPLAIN QUERY PLAN {sql}").fetchall()
            )


@pytest.fixture
def _no_zones_on_the_host():
    zoneinfo.reset_tzpath([])
    yield
    zoneinfo.reset_tzpath()


@pytest.mark.usefixtures("db", "_no_zones_on_the_host")
def test_time_zones_come_with_the_site_and_are_missed_if_they_go(client, monkeypatch):
    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())["project"]
    assert "tzdata" in project["dependencies"]
    assert "\ntzdata==" in (CHECKOUT / "requirements/site.txt").read_text()
    assert client.get("/healthz").status_code == 200

    monkeypatch.setitem(sys.modules, "tzdata.zoneinfo", None)
    response = client.get("/healthz")
    assert (response.status_code, response.text) == (503, "There is no time-zone data.\n")
