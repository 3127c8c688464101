"""Held polls between real servers. These need the scratch server of `.ci/with-postgres`."""

import re
from concurrent.futures import ThreadPoolExecutor, wait
from secrets import token_hex

import pytest

from tests.hosting.servers import Guest, environment, serving
from tests.hosting.test_servers import new_database

pytestmark = pytest.mark.deploy


def hold_poll(pool, guest, table):
    version = re.search(r'data-version="(\d+)"', guest.page)[1]
    poll = pool.submit(guest.get, f"{table}poll/?version={version}&wait=1")
    assert not wait([poll], timeout=0.5).done
    return poll


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_news_crosses_servers_and_stopping_answers_every_poll(tmp_path, database):
    shared = {"SECRET_KEY": token_hex(32)}
    if database == "postgresql":
        shared["DATABASE_URL"] = new_database()
    host, friend = Guest(), Guest()
    with ThreadPoolExecutor(1) as pool:
        with serving(*[environment(tmp_path, **shared)] * 2) as (one, other):
            host.get(f"{one}/new/")
            host.post(f"{one}/new/", game="classic", seat_1="open")
            table = host.path
            poll = hold_poll(pool, host, one + table)
            friend.get(f"{other}{table}join/")
            friend.post(f"{other}{table}join/")
            assert 'data-phase="your-turn"' in poll.result(timeout=10)
            poll = hold_poll(pool, host, one + table)
        # A server that had to be killed would have broken the connection.
        assert poll.result() == ""
