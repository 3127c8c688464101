"""Every page, in a pseudo-language: nothing is left in English, and no number breaks its markup."""

import pytest
from django.test import Client

from game.templatetags import fragments
from tests.fuzzing.nonsense import routes
from tests.languages import pseudo, scenes
from tests.languages.sources import players_templates
from tests.languages.walker import Walker

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("_pseudo_language")]

NOT_WALKED = {
    # For machines.
    "/healthz",
    "/favicon.ico",
    "/robots.txt",
    "/service-worker.js",
    "/sitemap.xml",
    # allauth's, for steps that this site doesn't use.
    "/accounts/confirm-email/",
    "/accounts/login/code/confirm/",
    "/accounts/reauthenticate/code/",
    "/accounts/reauthenticate/code/confirm/",
}
NOT_DRAWN = {
    # Only staff pages forbid.
    "403.html",
    # They hold no text, and are drawn once for all languages.
    "cards/_face.html",
    "cards/_portrait.html",
    "cards/_small.html",
}


def walked(*scenes):
    walker = Walker()
    for scene in scenes:
        scene(walker)
    return walker


def report(walker):
    return "\n".join(f"{place} has {fault}" for fault, place in walker.faults.items())


@pytest.mark.slow
def test_no_page_has_unmarked_text():
    fragments.forget_fragments()
    walker = walked(*scenes.ALL)

    assert not walker.faults, report(walker)
    players_routes = {route for route in routes() if not route.startswith("/admin/")}
    reached = {route.replace("/^", "/") for route in walker.routes | NOT_WALKED if route}
    missed = [route for route in players_routes if route.replace("/^", "/") not in reached]
    missed += sorted(players_templates().keys() - walker.templates - NOT_DRAWN)
    assert not missed, f"No scene reaches {missed}"


def test_the_first_pages_that_a_player_meets_have_no_unmarked_text(client, match):
    walker = walked(scenes.signing_in, scenes.going_wrong)
    walker.get(client, match.get_absolute_url())
    assert not walker.faults, report(walker)


def test_the_walk_finds_text_that_is_not_marked(monkeypatch):
    monkeypatch.setattr("accounts.preferences.views._", str)
    walker = Walker()
    walker.post(Client(), "/settings/", pace="brisk")
    assert walker.faults == {"unmarked text: Your settings are saved": "/settings/"}


def test_the_walk_finds_a_cache_that_forgets_the_language(client, match, monkeypatch):
    monkeypatch.setattr(fragments, "get_language", lambda: "the same")
    walker = Walker()
    walker.get(client, match.get_absolute_url())
    assert "unmarked text: of spades" in walker.faults


@pytest.mark.parametrize(
    ("markup", "fault"),
    [
        ("<p>да <b>Your turn</b></p>", "unmarked text: Your turn"),
        ("<p>да {round}</p>", "unmarked text: round"),
        ('<p translate="no">Open seat</p>', "unmarked text: Open seat"),
        ('<button aria-label="Close">', "unmarked text: Close"),
        ('<meta property="og:title" content="Join me">', "unmarked text: Join me"),
        ('<p data-done="Copied">', "unmarked text in data-done: Copied"),
        (f'<rect x="1{pseudo.DECIMAL_SEPARATOR}5">', "a localised number in <rect x>"),
        ('<b class="chip">8♠</b>', "a browser could translate a chip"),
        (f"<b>{pseudo.NAMES[0]}</b>", f"a browser could translate a name: {pseudo.NAMES[0]}"),
    ],
)
def test_what_counts_as_a_fault(markup, fault):
    assert pseudo.Reader(markup).faults == {fault}
