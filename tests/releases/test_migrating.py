"""Whichever version wrote a database, migrating it changes no result, award or rating."""

from pathlib import Path

import pytest
from django.core.management import call_command
from django.db import connection

from game.models import Seat
from tests.releases.sites import restored

DUMPS = sorted(path.name for path in Path(__file__).parent.glob("*.sql"))
KEPT = {
    "game_match": "id, status, winner, left_by, ended_at, secret, settings",
    "game_seat": "id, user_id, guest, result, CASE WHEN result <> '' THEN opposition END",
    "game_round": "id, deck, points",
    "game_move": "id, ply, seat, notation",
    "accounts_ledgerline": "id, user_id, kind, amount, reason, match_id, seat_id",
    "accounts_ratingchange": "id, user_id, match_id, result, mu_before, sigma_before, mu, sigma",
}


def rows_in(table):
    return connection.cursor().execute(f"SELECT {KEPT[table]} FROM {table} ORDER BY id").fetchall()


@pytest.mark.parametrize("dump", DUMPS)
def test_no_result_award_or_rating_changes(dump, site_in, tmp_path):
    with site_in(restored(dump, tmp_path / "old")):
        tables = KEPT.keys() & connection.introspection.table_names()
        before = {table: rows_in(table) for table in tables}
        call_command("migrate", verbosity=0)
        assert {table: rows_in(table) for table in tables} == before
        assert all(before.values())


@pytest.mark.parametrize(("moves", "is_counted"), [(12, True), (13, False)])
def test_a_stored_win_counts_unless_the_computer_played_most_of_it(
    moves, is_counted, site_in, tmp_path
):
    with site_in(restored("site-72d0840.sql", tmp_path / "old")):
        in_rooms = "result = 'won' AND member_id IS NOT NULL"
        connection.cursor().execute(
            f"UPDATE game_seat SET stand_in_moves = {moves} WHERE {in_rooms}"
        )
        call_command("migrate", verbosity=0)
        won = Seat.objects.filter(result="won").exclude(member=None)
        assert (won.count(), won.counted().count()) == (1, is_counted)
