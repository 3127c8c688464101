"""What version 0.1 stored opens whole, and plays on."""

import pytest
from django.core.management import call_command
from django.db import connection
from django.test import Client

from accounts.models import User
from game.models import Match, Status
from game.services.matches.outages import make_up_for_outage
from tests.audits import verify
from tests.matches import play_to, share, won_by
from tests.pages import play_with_forms, visit
from tests.releases.sites import browser_of_bea, migrated, restored
from tests.users import make_user, player_of, sign_in, signed_in


def test_the_first_versions_database_migrates_and_plays_on(old_site, site_in, client):
    with site_in(old_site):
        call_command("migrate", verbosity=0)
        sign_in(client)
        (before,) = visit(client, "/accounts/profile/").values("data-balance")
        live = Match.objects.get(status=Status.LIVE)
        play_with_forms(client, visit(client, live), live)

        assert User.objects.get().balance > int(before) > 0
        verify()


@pytest.fixture
def bea(site_in, tmp_path, client):
    """The guest's browser at a migrated site, where `client` is signed in as ada."""
    with migrated("tables-0.1.sql", site_in, tmp_path):
        sign_in(client)
        yield browser_of_bea()


def test_an_account_keeps_all_that_it_had(client, bea):
    profile = visit(client, "/accounts/profile/")
    assert (profile.values("data-balance"), profile.values("data-theme")) == (["8"], ["dark"])
    assert visit(client, "/learn/lessons/").text.count("Done") == 1


def test_finished_matches_keep_their_results_replays_and_reviews(client, bea):
    done = Match.objects.get(status=Status.COMPLETED)
    assert "ada offers a rematch" in visit(bea, done).text
    assert visit(Client(), f"/matches/{done.id}/replay/48/").values("data-ply") == ["48"]
    assert "accuracy" in visit(client, f"/matches/{done.id}/review/").text.lower()


def test_unfinished_matches_play_on(client, bea):
    for browser, game in [(bea, "draw"), (client, "partnership")]:
        match = Match.objects.get(game=game)
        assert play_with_forms(browser, visit(browser, match), match).phase == "match-over"

    waiting = Match.objects.get(status=Status.WAITING)
    assert visit(bea, waiting).press(bea, "Join").values("data-ply") == ["0"]


def test_the_stop_for_an_upgrade_is_added_to_a_tables_wait(bea, monkeypatch):
    monkeypatch.setattr("game.services.matches.outages._has_heartbeat", True)
    assert Match.objects.get(status=Status.WAITING).is_idle
    make_up_for_outage()
    assert not Match.objects.get(status=Status.WAITING).is_idle


@pytest.mark.parametrize(
    ("game", "change", "ending", "said"),
    [
        ("royal", "timed_out = 0", "resigned", "Bea resigned"),
        ("royal", "timed_out = 1", "timed_out", "Ended while Bea was away"),
        ("royal", "idle_limit = NULL", "restarted", "Bea left this match"),
        ("partnership", "left_by = NULL", "closed", "This match was closed"),
        ("classic", "left_by = 0", "called_off", "called off before the first deal"),
    ],
)
def test_an_abandoned_match_is_given_its_ending(site_in, tmp_path, game, change, ending, said):
    with site_in(restored("tables-0.1.sql", tmp_path / "old")):
        connection.cursor().execute(
            f"UPDATE game_match SET status = 'abandoned', ended_at = updated_at, {change}"
            f" WHERE game = '{game}' AND status <> 'completed'"
        )
        call_command("migrate", verbosity=0)
        match = Match.objects.get(game=game, status=Status.ABANDONED)
        client = signed_in(User.objects.get())
        assert (match.ending, match.winner) == (ending, None)
        assert said in visit(client, match).text
        verify()

        record = tmp_path / "record.json"
        record.write_bytes(client.get(f"/matches/{match.id}/record.json").content)
        call_command("verify", record)


def test_people_are_ranked_as_today_except_where_the_match_is_settled(bea):
    def oppositions(match):
        return list(match.seats.values_list("opposition", flat=True))

    cal, di = (player_of(make_user(name)) for name in ("cal", "di"))
    table = {"levels": ("open", "beginner"), "players": 3, "target": 1}
    live, settled = share(cal, di, **table), share(cal, di, **table)
    partners = share(cal, di, levels=("casual", "open", "casual"), players=4, partners=True)
    play_to(settled, choose=won_by(2))

    call_command("migrate", "game", "0008", verbosity=0)
    cursor = connection.cursor()
    cursor.execute("UPDATE game_match SET ending = ''")
    cursor.execute(
        "UPDATE game_seat SET opposition = 'beginner' WHERE level = '' AND match_id IN (%s, %s)",
        [live.id.hex, settled.id.hex],
    )
    call_command("migrate", verbosity=0)

    assert oppositions(live) == ["people"] * 3
    assert oppositions(settled) == ["beginner", "beginner", "people"]
    assert oppositions(partners) == ["casual", "people"] * 2
