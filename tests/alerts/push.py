"""A push service on loopback, and the browsers that it serves."""

import json
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from secrets import randbits, token_bytes, token_hex
from threading import Event, Thread
from urllib.parse import urlsplit

import http_ece
import pytest
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.utils.http import urlsafe_base64_encode
from requests.adapters import HTTPAdapter

from game.services.alerts import sending


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        self.server.received.append((self.path, self.headers, body))
        self.server.was_asked.set()
        self.server.may_answer.wait(30)
        self.send_response(self.server.status)
        self.send_header("Location", "/elsewhere")
        self.send_header("Content-Length", "0")
        self.end_headers()

    def log_message(self, *args):
        pass


class PushService(ThreadingHTTPServer):
    """It also stands in for the site's threads: alerts wait here until `deliver`."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.status, self.was_asked, self.may_answer = 201, Event(), Event()
        self.received, self.addresses, self.queued = [], [], []
        self.may_answer.set()

    def submit(self, *args, **kwargs):
        self.queued.append((args, kwargs))

    def deliver(self):
        with ThreadPoolExecutor(1) as pool:
            while self.queued:
                args, kwargs = self.queued.pop(0)
                pool.submit(*args, **kwargs).result()


class Device:
    def __init__(self, service):
        self.service, self.path = service, f"/fcm/send/{token_hex(8)}"
        self.key, self.auth = ec.derive_private_key(randbits(248), ec.SECP256R1()), token_bytes(16)
        point = self.key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        self.fields = {
            "endpoint": f"https://fcm.googleapis.com{self.path}",
            "p256dh": urlsafe_base64_encode(point),
            "auth": urlsafe_base64_encode(self.auth),
        }
        self.read = 0

    def news(self):
        """What has come since the last call, decrypted."""
        self.service.deliver()
        bodies = [body for path, _, body in self.service.received if path == self.path]
        fresh, self.read = bodies[self.read :], len(bodies)
        keys = {"private_key": self.key, "auth_secret": self.auth}
        return [json.loads(http_ece.decrypt(body, **keys)) for body in fresh]

    def texts(self):
        return [message["body"] for message in self.news()]


@pytest.fixture
def push(transactional_db, monkeypatch):
    """Whatever address the site posts to, the connection is made to the service on loopback."""
    service, send = PushService(), HTTPAdapter.send

    def send_to_loopback(adapter, request, **options):
        service.addresses.append(request.url)
        request.url = f"http://127.0.0.1:{service.server_port}{urlsplit(request.url).path}"
        return send(adapter, request, **options | {"proxies": {}})

    monkeypatch.setattr(HTTPAdapter, "send", send_to_loopback)
    monkeypatch.setattr(sending, "SECONDS_TO_WAIT", 0)
    for pool in ("_pushes", "_mails"):
        monkeypatch.setattr(sending, pool, service)
    Thread(target=service.serve_forever, args=[0.01]).start()
    yield service
    service.may_answer.set()
    service.shutdown()
    service.server_close()


def subscribed(client, service):
    device = Device(service)
    assert client.post("/alerts/", device.fields).status_code == 200
    return device
