"""A page that was opened before an upgrade still works after it, so the salts never change."""

from datetime import timedelta
from uuid import UUID

import pytest

from game import services
from game.models import Usage
from game.tickets import Ticket, tickets_from
from tests.pages import Page

MATCH_ID = UUID("00000000-0000-4000-8000-000000000001")
TICKET = f"{MATCH_ID.hex}:1xh1ug:hNcFgHGvQJyjE9bd97XJPZKSIxuicua-RSSUaoqvYBs"
PREVIEW = (
    "/preview/0-0-0-0-1125900175278080-133120-"
    "951df475214dfee6a702346d8bd23f5731d2420128c6231a532986b896facf32/"
)


@pytest.fixture(autouse=True)
def _the_released_sites_key(settings):
    settings.SECRET_KEY = "the key of a site that ran version 0.1, " + "k" * 20


def test_a_start_form_leads_to_the_match_whose_seal_it_showed(monkeypatch):
    monkeypatch.setattr("game.tickets.LIFETIME", timedelta(days=100_000))
    ticket = next(tickets_from(TICKET))
    assert ticket.match_id == MATCH_ID
    assert ticket.seal == "e08112fd4bf1291cf6a2dcf4260a3b39a628f52f2804a41e6cc60a74a878f548"


def test_a_result_leads_to_the_same_rematch():
    rematch = Ticket.for_rematch(MATCH_ID, None)
    assert rematch.match_id == UUID("01116cf0-1906-411e-837c-7a6cb7d46459")


def test_a_tables_preview_is_still_answered(client):
    answer = Page(client.get(PREVIEW, {"card": "8S", "table": ["5H", "3C"]}))
    assert "Capture 5♥+3♣ for a sweep." in answer.text


def test_a_rate_limit_goes_on_counting(db):
    services.use_allowances(allowances={"k": 1}, window=timedelta(hours=1), what="tries")
    assert Usage.objects.get().key.startswith("3a66106d57db1bccf27c5d88d78b73a2")
