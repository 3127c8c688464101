"""Follows every link and presses every button, and leaves the site as it found it."""

import re
from collections import Counter, deque
from contextlib import contextmanager
from copy import deepcopy
from urllib.parse import urljoin, urlsplit

from django.db import transaction
from django.test.signals import template_rendered
from django.urls import Resolver404, resolve

from tests.languages.pseudo import CODE, HEADERS, Reader
from tests.pages import HTMX, Page

FETCHED = ("hx-get", "data-live", "data-poll")
UNREACHED = (404, 405)
# Of the pages that differ only by a number, such as a replay's.
MOST_ALIKE = 2
_ID = re.compile(r"[0-9a-f]{8}-[-0-9a-f]{27}")
# The same on every page, and most of its length.
_SPRITES = re.compile(r'<svg class="sprite".*?</svg>', re.DOTALL)


class Walker:
    def __init__(self):
        self.routes, self.templates, self.faults = set(), set(), {}
        self._seen = Counter()

    def get(self, client, address, **headers):
        return self._send(client, client.get, address, headers)

    def post(self, client, address, headers=None, **data):
        return self._send(client, client.post, address, headers or {}, data)

    def explore(self, client, *addresses):
        """These pages as they are now, and whatever they lead to that is not like a page seen."""
        queue = deque((address, {}) for address in addresses)
        while queue:
            address, headers = queue.popleft()
            with self.undone(client):
                page = self.get(client, address, **headers)
            for button in page.buttons if address in addresses or self._is_new(page) else ():
                self._press(client, page, button)
            for element in page.elements:
                links = [(_link_of(element), {})]
                links += [(element.get(name), HTMX) for name in FETCHED]
                for link, headers in links:
                    link = link and urljoin(page.path, link)
                    if link and self._is_worth_a_look(client, link, headers):
                        queue.append((link, headers))

    @contextmanager
    def undone(self, client):
        cookies = deepcopy(client.cookies)
        with transaction.atomic():
            yield
            transaction.set_rollback(True)
        client.cookies = cookies

    def _send(self, client, send, address, headers, data=None):
        # In English first, which a cache that forgot the language would then give back.
        with self.undone(client):
            send(address, data, headers=headers, follow=True)
        template_rendered.connect(self._note_template)
        try:
            response = send(address, data, headers=HEADERS | headers, follow=True)
        finally:
            template_rendered.disconnect(self._note_template)
        return self._read(response, address)

    def _note_template(self, template, **kwargs):
        self.templates.add(template.name)

    def _press(self, client, page, button):
        form = button["form"]
        if not form or button.get("type") == "button" or form.get("method") != "post":
            return
        if button.get("lang", CODE) != CODE:
            return
        address = button.get("formaction") or form.get("action") or page.path
        # The same button does the same on every page of one match.
        if self._count(id(client), address, button.get("name"), button["text"]) > 1:
            return
        data = {
            field["name"]: field.get("value", "on" * ("checked" in field))
            for field in [*form["fields"], button]
            if "name" in field
            and (field.get("type") not in ("radio", "checkbox") or "checked" in field)
        }
        with self.undone(client):
            self.post(client, address, **data)

    def _is_new(self, page):
        return self._count("page", page.path) == 1

    def _is_worth_a_look(self, client, link, headers):
        parts = urlsplit(link)
        if parts.netloc or parts.scheme or parts.path.startswith("/admin/"):
            return False
        route = _route_of(parts.path)
        alike = (id(client), route, *_ID.findall(parts.path), bool(headers))
        return self._count(*alike, parts.path) == 1 and self._count(*alike) <= MOST_ALIKE

    def _count(self, *key):
        self._seen[key] += 1
        return self._seen[key]

    def _read(self, response, address):
        path = response.request["PATH_INFO"]
        steps = [address, *(url for url, _ in response.redirect_chain)]
        reached = steps[:-1] if response.status_code in UNREACHED else steps
        self.routes |= {_route_of(urlsplit(step).path) for step in reached}
        if response.streaming or not response.get("Content-Type", "").startswith("text/html"):
            return Page(_Blank(response))
        response.content = _SPRITES.sub("", response.text)
        for fault in Reader(response.content.decode()).faults:
            self.faults.setdefault(fault, _ID.sub("…", path))
        return Page(response)


class _Blank:
    def __init__(self, response):
        self.content, self.request = b"", response.request


def _link_of(element):
    if element["tag"] == "form" and element.get("method", "get") == "get":
        return element.get("action")
    return element.get("href") if element["tag"] == "a" else None


def _route_of(path):
    try:
        return f"/{resolve(path).route}"
    except Resolver404:
        return None
