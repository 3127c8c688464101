import os
from datetime import UTC, datetime, timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.credit.services import correct_balance
from accounts.models import User
from cassino_site.backups import LAST_BACKUP, note_backup
from game.models import Match
from game.models.matches import STRANGERS_LIMIT
from game.services.matches.joining import join_match
from game.services.matches.starting import Entry
from tests.admin.staff import match_url, staff_with, url
from tests.clock import at
from tests.matches import guest_with, let_pass, play_to, share, start, state_of
from tests.pages import Page, visit
from tests.users import make_user, player_of

pytestmark = pytest.mark.django_db

MIDNIGHT = datetime(2026, 3, 30, tzinfo=UTC)
FIRST_DAY = datetime(2026, 3, 1, tzinfo=UTC)
SECOND = timedelta(seconds=1)
OF_MATCHES = {"matches", "players", "playing", "stuck"}


def figures_on(page):
    return dict(zip(page.values("data-figure"), map(int, page.values("data-value")), strict=True))


def notices_for(client, **headers):
    page = Page(client.get("/admin/", headers=headers))
    return page.values("data-notice"), page.text


@pytest.mark.parametrize("few", [0, 100])
def test_today_and_the_30_days_begin_at_midnight_in_utc(root, monkeypatch, few):
    monkeypatch.setattr("game.activity.FEW_MATCHES", few)
    root.cookies["time_zone"] = "name=Pacific/Auckland"
    regulars = player_of(make_user("regular", date_joined=FIRST_DAY - SECOND)), guest_with("a")
    edges = [FIRST_DAY - SECOND, FIRST_DAY, MIDNIGHT - SECOND, MIDNIGHT]
    for number, moment in enumerate(edges):
        user = make_user(f"u{number}", date_joined=moment)
        for match in (share(player_of(user), guest_with(user.username)), *map(start, regulars)):
            Match.objects.filter(id=match.id).update(created_at=moment)
        user.ledger.create(kind="award", amount=10**number, reason="A win", created_at=moment)
    correct_balance(user=user, amount=7, reason="A gift", author=user)
    User.objects.filter(username="root").update(date_joined=edges[0])

    with at("2026-03-30T23:00"):
        page = visit(root, "/admin/")
    assert figures_on(page).items() >= {
        *{"matches-today": 3, "matches-30-days": 9}.items(),
        *{"players-today": 4, "players-30-days": 8}.items(),
        *{"signups-today": 1, "signups-30-days": 3}.items(),
        *{"credit-today": 1000, "credit-30-days": 1110}.items(),
    }
    bars = [element["height"] for element in page.elements if element["tag"] == "rect"]
    assert bars == ["100", *["0"] * 27, "100", "100"]
    assert "1 March: 3" in page.text


@pytest.mark.parametrize("few", [0, 100])
def test_players_count_on_the_day_that_their_table_was_opened(root, monkeypatch, few):
    monkeypatch.setattr("game.activity.FEW_MATCHES", few)
    old = share(guest_with("host"))
    Match.objects.update(created_at=timezone.now() - timedelta(days=2))
    start(guest_with("new"))
    join_match(state=state_of(old), entry=Entry(guest_with("late")))
    figures = figures_on(visit(root, "/admin/"))
    assert (figures["players-today"], figures["players-30-days"]) == (1, 3)


def test_a_new_site_has_only_its_first_admin(root):
    counted = {name for name, value in figures_on(visit(root, "/admin/")).items() if value}
    assert counted == {"signups-today", "signups-30-days"}


def test_a_table_is_being_played_for_five_minutes_after_a_move(root, completed):
    share(guest_with("waiting"))
    left, back = start(guest_with("a")), start(guest_with("b")._replace(name="<i>Bea"))
    for match in (left, back):
        let_pass(match, minutes=6)
    play_to(back, 1)
    page = visit(root, "/admin/")
    assert figures_on(page)["playing-now"] == 1
    assert [link for link in page.values("href") if "/change/" in link] == [match_url(back)]
    assert "<i>Bea, Mina" in page.text


@pytest.mark.parametrize("limit", [STRANGERS_LIMIT, *map(timedelta, (1, 7)), None])
def test_people_look_stuck_an_hour_after_their_time_limit(root, limit):
    slow, stuck = (share(guest_with("a"), guest_with("b")) for _ in range(2))
    Match.objects.update(idle_limit=limit)
    allowed = (limit or timedelta()).total_seconds()
    let_pass(slow, seconds=allowed, minutes=59)
    let_pass(stuck, seconds=allowed, minutes=66)
    for unharmed in (start(guest_with("alone")), share(guest_with("inviting"))):
        let_pass(unharmed, days=20)
    page = visit(root, "/admin/")
    assert figures_on(page)["stuck"] == 1
    assert match_url(stuck) in page.values("href")
    assert "to close it" in page.text
    assert "to close it" not in visit(staff_with("view_match"), "/admin/").text
    listed = root.get(url("game_match_changelist"), {"activity": "stuck"})
    assert list(listed.context["cl"].result_list) == [stuck]


def test_many_tables_take_no_more_queries_and_are_all_a_link_away(root, live):
    with CaptureQueriesContext(connection) as for_one:
        root.get("/admin/")
    queries = len(for_one)
    for number in range(14):
        start(guest_with(str(number)))
    with CaptureQueriesContext(connection) as for_many:
        page = visit(root, "/admin/")
    assert len(for_many) == queries
    assert figures_on(page)["playing-now"] == 15
    (see_all,) = (link for link in page.values("href") if "activity=" in link)
    assert root.get(see_all).context["cl"].result_count == 15


def test_the_search_finds_a_match(root, completed, live):
    found = visit(root, "/admin/").press(root, "Search", q="ada")
    assert str(completed) in found.text
    assert str(live) not in found.text


@pytest.mark.parametrize(
    ("permissions", "shown"),
    [
        ([], set()),
        (["view_match"], OF_MATCHES),
        (["view_user"], {"signups"}),
        (["view_ledgerline"], {"credit"}),
        (["add_user", "add_ledgerline", "view_room"], set()),
    ],
)
def test_staff_see_only_what_their_permissions_open(live, permissions, shown):
    page = visit(staff_with(*permissions), "/admin/")
    assert {name.partition("-")[0] for name in figures_on(page)} == shown
    assert (str(live.id) in page.markup) == ("q" in page.values("name")) == (shown == OF_MATCHES)
    assert page.values("data-notice") == []
    assert "backup" not in page.markup


@pytest.mark.parametrize(("days_ago", "is_recent"), [(6, True), (8, False), (-1, False)])
def test_a_backup_is_recent_for_a_week(root, settings, tmp_path, days_ago, is_recent):
    settings.DATA_DIR = tmp_path
    is_sqlite = connection.vendor == "sqlite"
    notices, text = notices_for(root)
    assert ("backup" in notices, "pg_dump" in text) == (is_sqlite, not is_sqlite)
    note_backup(tmp_path)
    then = (timezone.now() - timedelta(days_ago)).timestamp()
    os.utime(tmp_path / LAST_BACKUP, (then, then))
    assert ("backup" in notices_for(root)[0]) == (is_sqlite and not is_recent)


@pytest.mark.parametrize(
    ("backend", "words"),
    [("dummy", "can’t reset"), ("console", "printed in the log"), ("locmem", None)],
)
def test_a_missing_mail_server_is_noticed(root, settings, backend, words):
    settings.EMAIL_BACKEND = f"django.core.mail.backends.{backend}.EmailBackend"
    settings.SENDS_MAIL = backend != "dummy"
    notices, text = notices_for(root)
    assert ("mail" in notices) == bool(words)
    assert words is None or words in text


@pytest.mark.parametrize(
    ("counted", "headers", "words"),
    [
        (0, {}, None),
        (1, {"X-Forwarded-For": "10.0.0.7", "X-Forwarded-Proto": "http"}, None),
        (0, {"X-Forwarded-For": "10.0.0.7"}, "set it to 1"),
        (1, {"X-Forwarded-For": "10.0.0.7, 10.0.0.8"}, "set it to 2"),
        (2, {"X-Forwarded-For": "10.0.0.7"}, "too high. You came through 1 proxy"),
        (1, {}, "too high. You came through no proxies"),
        (0, {"X-Real-IP": "10.0.0.7"}, "Have it set X-Forwarded-For"),
    ],
)
def test_a_miscounted_proxy_is_noticed(root, settings, counted, headers, words):
    settings.ALLAUTH_TRUSTED_PROXY_COUNT = counted
    notices, text = notices_for(root, **headers)
    assert ("proxy" in notices) == bool(words)
    assert words is None or words in text
