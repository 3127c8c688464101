"""Reading and submitting pages as a browser without JavaScript would."""

import html
import json
import re
from html.parser import HTMLParser

from django.urls import reverse

from game import engine
from tests.matches import greedy, state_of

HTMX = {"HX-Request": "true"}


class Page(HTMLParser):
    def __init__(self, response):
        super().__init__()
        self.markup = response.content.decode()
        self.path = response.request["PATH_INFO"]
        self.elements, self.buttons = [], []
        self._form = self._button = None
        self.feed(self.markup)

    def handle_starttag(self, tag, attrs):
        element = {"tag": tag, **dict(attrs)}
        self.elements.append(element)
        if tag == "form":
            self._form = element | {"fields": []}
        elif tag == "input" and self._form:
            if element.get("type") == "submit":
                self.buttons.append(element | {"form": self._form, "text": element["value"]})
            else:
                self._form["fields"].append(element)
        elif tag == "button":
            self._button = element | {"form": self._form, "text": ""}
            self.buttons.append(self._button)

    def handle_data(self, data):
        if self._button:
            self._button["text"] += data

    def handle_endtag(self, tag):
        if tag == "button":
            self._button = None
        elif tag == "form":
            self._form = None

    def values(self, attribute):
        return [element[attribute] for element in self.elements if attribute in element]

    @property
    def text(self):
        return " ".join(html.unescape(re.sub(r"<[^>]*>", "", self.markup)).split())

    @property
    def phase(self):
        (phase,) = self.values("data-phase")
        return phase

    @property
    def offers(self):
        return self.values("data-offer")

    def preview(self, client, **selection):
        """Ask what a selection would do, as the script does."""
        (values,) = self.values("hx-vals")
        return client.post("/preview/", json.loads(values) | selection, headers=HTMX)

    @property
    def selected(self):
        return {element["value"] for element in self.elements if "checked" in element}

    def button(self, name):
        return next(button for button in self.buttons if button["text"].strip().startswith(name))

    def press(self, client, button, **typed):
        """Submit the form of a button, given by name or itself, and follow any redirect."""
        button = self.button(button) if isinstance(button, str) else button
        form, data = button["form"], {}
        for field in [*form["fields"], button]:
            is_unchecked = field.get("type") in ("radio", "checkbox") and "checked" not in field
            if "name" in field and not is_unchecked:
                data.setdefault(field["name"], []).append(
                    field.get("value", "on" * ("checked" in field))
                )
        send = client.post if form.get("method") == "post" else client.get
        return Page(send(form.get("action", self.path), data | typed, follow=True))


def visit(client, where):
    url = where if isinstance(where, str) else where.get_absolute_url()
    response = client.get(url, follow=True)
    assert response.status_code == 200
    return Page(response)


def post(client, match, name, /, **data):
    """A request from the table, as htmx sends it."""
    return client.post(reverse(name, args=[match.id]), data, headers=HTMX)


def play_with_forms(client, page, match):
    """Play to the end of the match with the page's own forms."""
    while page.phase != "match-over":
        if page.phase == "your-turn":
            move = greedy(state_of(match).replay.view())
            card, table = engine.write_card(move.card), engine.write_cards(move.taken)
            page = page.press(client, move.kind.title(), card=card, table=table)
        else:
            page = page.press(client, "Continue" if page.phase == "waiting" else "Next round")
    return page
