"""What version 0.1 stored opens whole, and plays on."""

import pytest
from django.core.management import call_command
from django.test import Client

from accounts.models import User
from game.models import Match, Status
from game.services.matches.outages import make_up_for_outage
from tests.pages import play_with_forms, visit
from tests.releases.sites import browser_of_bea, migrated
from tests.users import sign_in


def test_the_first_versions_database_migrates_and_plays_on(old_site, site_in, client):
    with site_in(old_site):
        call_command("migrate", verbosity=0)
        sign_in(client)
        (before,) = visit(client, "/accounts/profile/").values("data-balance")
        live = Match.objects.get(status=Status.LIVE)
        play_with_forms(client, visit(client, live), live)

        assert User.objects.get().balance > int(before) > 0
        call_command("verify", verbosity=0)


@pytest.fixture
def bea(site_in, tmp_path, client):
    """The guest's browser at a migrated site, where `client` is signed in as ada."""
    with migrated("tables-0.1.sql", site_in, tmp_path):
        sign_in(client)
        yield browser_of_bea()


def test_an_account_keeps_all_that_it_had(client, bea):
    profile = visit(client, "/accounts/profile/")
    assert (profile.values("data-balance"), profile.values("data-theme")) == (["8"], ["dark"])
    assert visit(client, "/learn/").text.count("Done") == 1


def test_finished_matches_keep_their_results_replays_and_reviews(client, bea):
    assert "Bea resigned" in visit(client, Match.objects.get(status=Status.ABANDONED)).text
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


def test_the_stop_for_an_upgrade_is_added_to_a_tables_wait(bea):
    assert Match.objects.get(status=Status.WAITING).is_idle
    make_up_for_outage()
    assert not Match.objects.get(status=Status.WAITING).is_idle
