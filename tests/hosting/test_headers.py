"""The limits on a request's headers, through a real socket."""

import socket
from http.client import HTTPConnection
from threading import Thread

import pytest
from uvicorn import Config, Server

from cassino_site.server import headers
from cassino_site.server.worker import Worker


async def site(scope, receive, send):
    size, has_more = 0, True
    while has_more:
        event = await receive()
        size, has_more = size + len(event["body"]), event["more_body"]
    headers = [(b"x-received", b"%d" % size)]
    await send({"type": "http.response.start", "status": 204, "headers": headers})
    await send({"type": "http.response.body"})


@pytest.fixture
def address():
    config = Config(site, http=Worker.CONFIG_KWARGS["http"], lifespan="off", log_config=None)
    server = Server(config)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        thread = Thread(target=server.run, args=([listener.dup()],))
        thread.start()
        yield listener.getsockname()
        server.should_exit = True
        thread.join()


def test_each_request_may_have_only_so_many_bytes_of_headers(address):
    connection = HTTPConnection(*address, timeout=10)
    statuses = []
    for cookie, body in [(60_000, 200_000), (60_000, 0), (headers.MOST_BYTES, 0)]:
        connection.request("POST", "/", b"x" * body, {"Cookie": "x" * cookie})
        with connection.getresponse() as response:
            statuses.append(response.status)
    connection.close()
    assert statuses == [204, 204, 431]


@pytest.mark.parametrize("sent", [b"", b"GET / HTTP/1.1\r\nHo"])
def test_a_connection_whose_headers_never_come_is_closed(address, monkeypatch, sent):
    monkeypatch.setattr(headers, "SECONDS_FOR_HEADERS", 0.2)
    with socket.create_connection(address, timeout=10) as connection:
        connection.sendall(sent)
        assert connection.recv(1) == b""


def test_a_request_that_offers_http2_keeps_its_body(address):
    connection = HTTPConnection(*address, timeout=10)
    connection.request("POST", "/", b"ply=0", {"Connection": "Upgrade", "Upgrade": "h2c"})
    with connection.getresponse() as response:
        assert response.getheader("x-received") == "5"
    connection.close()
