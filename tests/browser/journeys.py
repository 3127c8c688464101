"""Checking a run of screens. A journey yields the name of each once it is showing."""

from pprint import pformat

from django.urls import reverse
from playwright.sync_api import expect

from tests.browser.tables import set_font

USUAL_TEXT, LARGE_TEXT = 16, 32
SPILLS = """() => [...document.querySelectorAll(".button, .segmented span, .game span, .chair")]
  .filter((one) => one.checkVisibility() && one.scrollWidth > one.clientWidth + 1)
  .map((one) => `spills out: ${one.textContent.trim()}`)"""
DIALOG_SCROLLS = """() => [...document.querySelectorAll("dialog[open] .dialog__body, .sheet__body")]
  .filter((one) => one.scrollWidth > one.clientWidth + 1)
  .map((one) => `scrolls sideways: ${one.className}`)"""
STICKS_OUT = """() => [...document.querySelectorAll("body *:not(svg *)")]
  .filter((one) => one.checkVisibility() && !one.closest(".sr-only"))
  .filter((one) => one.getBoundingClientRect().left + one.scrollWidth > innerWidth + 1)
  .map((one) => `${one.localName}.${one.className}`)"""


def visit(tab, *names, of=()):
    for name in names:
        tab.page.goto(reverse(name, args=of))
        yield name


def faults_of(tab, font):
    set_font(tab, font)
    wide, tall = tab.page_overflow()
    is_table = tab.table.count() > 0
    must_fit = is_table and font == USUAL_TEXT and not tab.page.locator(".waiting").count()
    faults = tab.page.evaluate(SPILLS) + tab.page.evaluate(DIALOG_SCROLLS)
    faults += tab.misfits() if is_table else []
    if wide > 0:
        faults.append(("too wide", *dict.fromkeys(tab.page.evaluate(STICKS_OUT))))
    return faults + ["scrolls"] * (must_fit and tall > 0)


def assert_fits(tab, journey):
    faults = []
    for screen in journey(tab):
        expect(tab.page.locator("html")).to_have_attribute("lang", "es")
        for font in (LARGE_TEXT, USUAL_TEXT):
            faults += [(screen, font, fault) for fault in faults_of(tab, font)]
    # Some of these pages answer with a refusal, which the browser reports.
    tab.errors[:] = [error for error in tab.errors if "status of 40" not in error]
    assert not faults, pformat(faults)
