"""A person at a browser."""

import re
from pathlib import Path
from random import randrange
from secrets import token_hex
from urllib.parse import urlencode
from uuid import UUID

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from game import engine, mina
from game.engine.words import plural
from game.match_state import MatchState
from game.web.visitors import GUEST_COOKIE
from tests.matches import guest_with, start

PHONE = (360, 640)
MISFITS = Path(__file__).with_name("misfits.js").read_text()

SEEDED = Path(__file__).with_name("seeded.js").read_text()
expect.set_options(timeout=15_000)


class Tab:
    def __init__(self, context, base_url):
        self.context, self.base_url = context, base_url
        self.errors = []
        context.add_init_script(f"({SEEDED})({randrange(1, 2**31 - 1)})")
        self.page = context.new_page()
        self.page.on("pageerror", lambda error: self.errors.append(error.stack or str(error)))
        self.page.on("console", self._on_console)
        token = token_hex(32)
        self.player = guest_with(token)
        self.set_cookie(GUEST_COOKIE, token)
        self.prefer()

    def _on_console(self, message):
        # The browser reports every refusal and outage, and the tests cause some on purpose.
        is_expected = re.search(r"status of (422|503)|Code 503|net::ERR_", message.text)
        if message.type == "error" and not is_expected:
            self.errors.append(message.text)

    def set_cookie(self, name, value):
        self.context.add_cookies([{"name": name, "value": value, "url": self.base_url}])

    def prefer(self, **preferences):
        self.set_cookie("preferences", urlencode({"pace": "brisk"} | preferences))

    def sit(self, match=None, **options):
        match = match or start(self.player, **options)
        self.page.goto(match.get_absolute_url())
        return match

    def hurry(self):
        """Drop the pauses between moves."""
        self.page.evaluate("() => document.documentElement.style.setProperty('--beat', '1ms')")

    @property
    def table(self):
        return self.page.locator("[data-phase]")

    def button(self, name):
        return self.page.get_by_role("button", name=re.compile(f"^{name}"))

    def card(self, code):
        return self.page.locator(f'[data-card="{code}"]')

    def item(self, value):
        """A card or a whole build, by its input's value."""
        return self.page.locator(f'label:has(input[value="{value}"])')

    def offers(self):
        return self.page.eval_on_selector_all(
            "[data-offer]", "all => all.map(b => b.dataset.offer)"
        )

    def offer(self, notation):
        return self.page.locator(f'[data-offer="{notation}"]')

    def from_menu(self, name):
        self.page.locator(".menu summary").click()
        self.page.locator(".menu").get_by_text(name).click()

    def select(self, *codes):
        for code in codes:
            self.card(code).click()

    def selected(self):
        return set(self.page.eval_on_selector_all("#play :checked", "all => all.map(i => i.value)"))

    def expect_phase(self, phase):
        expect(self.table).to_have_attribute("data-phase", phase)
        # A new page shows its table before its scripts have run.
        self.page.wait_for_load_state()

    def expect_ply(self, ply):
        expect(self.table).to_have_attribute("data-ply", str(ply))
        self.page.wait_for_load_state()

    def wait_for_my_turn(self):
        """Returns the phase, which may also be the end of a round or of the match."""
        self.page.wait_for_selector("[data-phase]:not([data-phase=waiting])")
        self.page.wait_for_load_state()
        return self.table.get_attribute("data-phase")

    def good_move(self):
        """The inputs' values and the button's name for a sensible move, with the ply it makes."""
        state = MatchState.load(UUID(self.page.url.split("/")[-2]))
        view = state.replay.view()
        move = mina.choose(view, "casual")
        items = [move.card, *engine.cards.each(move.taken & view.loose)]
        items += [build.cards for build in view.builds if build.cards & move.taken]
        values = [" ".join(engine.write_cards(item)) for item in items]
        return (
            values,
            rf"Build ({move.value}|{plural(move.value)})\b" if move.value else move.kind.title(),
            state.ply + 1,
        )

    def move_by_mouse(self):
        values, button, ply = self.good_move()
        for value in values:
            self.item(value).click()
        expect(self.page.locator("#prompt .prompt__text--ready")).to_be_visible()
        self.button(button).click()
        self.wait_for_ply(ply)

    def wait_for_ply(self, ply):
        self.page.wait_for_function(
            "ply => document.getElementById('table').dataset.ply >= ply", arg=ply
        )

    def page_overflow(self):
        return self.page.evaluate(
            "() => { const e = document.documentElement;"
            " return [e.scrollWidth - innerWidth, e.scrollHeight - innerHeight] }"
        )

    def misfits(self):
        """Whatever is cut off, overlaps or is too small."""
        return self.page.evaluate(MISFITS)

    def violations(self):
        found = Axe().run(self.page).response["violations"]
        return [(self.page.url, rule["id"], rule["nodes"][0]["html"][:200]) for rule in found]


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def bare_felt(tab):
    box = tab.page.locator(".felt").bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + 8


def set_font(tab, pixels):
    session = tab.context.new_cdp_session(tab.page)
    session.send("Page.setFontSizes", {"fontSizes": {"standard": pixels}})


def resize(tab, size):
    tab.page.set_viewport_size({"width": size[0], "height": size[1]})
