"""Shared tables behind the ASGI front. The other tests' server is WSGI, and holds no poll."""

import socket
from threading import Thread

import pytest
import uvicorn
from django.contrib.staticfiles.handlers import StaticFilesHandler
from django.core.wsgi import get_wsgi_application
from django.db import connection
from playwright.sync_api import expect

from cassino_site.server.front import Front
from tests.matches import guest_with, play_to, share

# Several of the intervals at which a page polls when its polls are not held.
A_WHILE = 1600


@pytest.fixture
def front():
    front = Front(StaticFilesHandler(get_wsgi_application()))
    yield front
    front.polls._reader.submit(lambda: connection.close()).result()


@pytest.fixture
def site_url(transactional_db, front):
    config = uvicorn.Config(front, lifespan="off", log_config=None, timeout_graceful_shutdown=1)
    server = uvicorn.Server(config)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        thread = Thread(target=server.run, args=[[listener]])
        thread.start()
        yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        server.should_exit = True
        thread.join()


def test_one_poll_waits_for_each_move_and_a_broken_one_mends(tab):
    match, polls = share(guest_with("host"), tab.player), []
    tab.page.on("request", lambda request: "/poll/" in request.url and polls.append(request.url))
    tab.sit(match)
    tab.page.wait_for_timeout(A_WHILE)
    assert len(polls) == 1
    play_to(match, 1)
    tab.expect_phase("your-turn")

    tab.page.route("**/poll/*wait=1", lambda route: route.fulfill(status=503), times=1)
    with tab.page.expect_response(lambda response: response.status == 503):
        tab.move_by_mouse()
    play_to(match, 3)
    tab.expect_ply(3)
    expect(tab.page.locator("#connection")).to_be_empty()


def test_ten_tabs_leave_connections_to_spare_and_all_keep_up(tab, front):
    match = share(tab.player, guest_with("friend"))
    pages = [tab.context.new_page() for _ in range(9)]
    for page in [*pages, tab.page]:
        page.goto(match.get_absolute_url())
    tab.page.wait_for_timeout(300)
    assert 1 <= len(front.polls._held) <= 3
    tab.move_by_mouse()
    for page in pages:
        expect(page.locator("#table")).to_have_attribute("data-ply", "1")


def test_each_poller_on_a_page_hears_of_other_tabs(tab):
    tab.page.goto("/credit/")
    tab.page.evaluate(
        """async () => {
          const { shareConnections } = await import("/static/js/site/tabs.js");
          window.told = new Set();
          for (const poller of ["table", "call"]) shareConnections(() => told.add(poller));
          new BroadcastChannel("cassino:polls").postMessage({ tab: 1, isInUse: true });
        }"""
    )
    tab.page.wait_for_function("() => told.size === 2", timeout=5_000)
