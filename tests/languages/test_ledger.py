"""An award stores a code and facts, and the lines that were stored as English get theirs."""

from datetime import datetime
from itertools import product

import pytest
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import translation

from accounts.credit import reasons
from accounts.credit.awards import WIN_BONUS
from accounts.models import LedgerLine, User
from tests.audits import verify
from tests.matches import play_to, start, won_by
from tests.pages import visit
from tests.releases.sites import restored
from tests.users import download, player_of, signed_in

# As released versions wrote them.
AIDS = [
    *("", ", with hints", ", with undo"),
    *(", with no bonus as the computer stood in", ", with no bonus as a seat was reissued"),
]
WINS = [f"Won against {opposition}{aid}" for opposition, aid in product(WIN_BONUS, AIDS)]
STORED = [
    *map("".join, product(["Completed a match", *WINS], ["", ", to 11 instead of 21"])),
    "The computer played most of this seat",
    "Completed the daily deal",
    "Matches among the same people pay 5 times a day at most",
]


def ledger_in(language, user):
    client = signed_in(user)
    client.cookies["django_language"] = language
    return visit(client, "/accounts/ledger/").text


def test_an_award_stores_no_words_and_reads_in_each_language(user):
    with translation.override("es"):
        play_to(start(player_of(user), levels=("strong",), target=3), choose=won_by(0))

    facts = {"opposition": "strong", "target": 3, "usual_target": 21}
    assert list(LedgerLine.objects.values_list("reason", "code", "facts")) == [("", "won", facts)]
    english = "Won against strong, to 3 instead of 21"
    assert english in ledger_in("en", user)
    assert "Victoria contra el nivel fuerte" in ledger_in("es", user)
    verify()

    client = signed_in(user)
    client.cookies["django_language"] = "es"
    (line,) = download(client)["ledger"]
    assert (line["reason"], line["code"], line["facts"]) == (english, "won", facts)


@pytest.mark.parametrize(("code", "facts"), [("unheard_of", {}), ("won", {}), ("won", [1])])
def test_a_damaged_line_is_still_listed(user, code, facts):
    LedgerLine.objects.create(user=user, kind="award", amount=7, code=code, facts=facts)
    assert f"{code} +7" in ledger_in("es", user)


def test_dates_and_plurals_follow_the_language(user):
    when = datetime.fromisoformat("2026-01-05T12:00Z")
    LedgerLine.objects.create(user=user, kind="award", amount=1, code="daily", created_at=when)
    assert "5 Jan 2026" in ledger_in("en", user)
    assert "5 ene 2026" in ledger_in("es", user).lower()
    assert "Tienes 1 crédito." in ledger_in("es", user)
    LedgerLine.objects.create(user=user, kind="award", amount=1, code="daily")
    assert "Tienes 2 créditos." in ledger_in("es", user)


@pytest.fixture
def old_lines(site_in, tmp_path):
    """The ledger of a released site, just before it has codes."""
    with site_in(restored("tables-0.1.sql", tmp_path / "old")):
        state = MigrationExecutor(connection).migrate([("accounts", "0005_ratings")])
        yield state.apps.get_model("accounts", "LedgerLine").objects


def test_every_stored_reason_gets_the_code_that_says_the_same(old_lines):
    added = [old_lines.create(kind="award", amount=1, reason=reason).pk for reason in STORED]
    call_command("migrate", verbosity=0)

    lines = LedgerLine.objects.filter(pk__in=added).order_by("pk")
    assert list(lines.values_list("reason", flat=True)) == STORED
    assert [reasons.award_words(line.code, line.facts) for line in lines] == STORED
    assert {line.code for line in lines} == set(reasons._SENTENCES)
    with translation.override("es"):
        assert len({line.explanation for line in lines} - set(STORED)) == len(STORED)


def test_a_correction_keeps_its_authors_words_and_so_does_an_unknown_reason(old_lines):
    user_id = old_lines.first().user_id
    old_lines.create(user_id=user_id, kind="correction", amount=1, reason="Completed a match")
    old_lines.create(user_id=user_id, kind="award", amount=1, reason="A prize")
    call_command("migrate", verbosity=0)

    ledger = ledger_in("es", User.objects.get())
    assert "Completed a match" in ledger
    assert "A prize" in ledger
    assert "Victoria a una ronda contra" in ledger


def test_a_line_that_was_capped_before_there_were_codes_verifies(old_lines):
    old_lines.filter(kind="award").update(amount=0, reason=STORED[-1])
    call_command("migrate", verbosity=0)
    verify()
