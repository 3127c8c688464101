"""Nobody is charged for the time that the site was down."""

from datetime import timedelta

import pytest
from django.db import connection
from django.test import Client
from django.utils import timezone

from game.models import Heartbeat, Match, Status
from game.services.errors import Refused, Stale
from game.services.matches import outages
from game.services.matches.joining import fill_with_computer
from game.services.matches.resigning import resign, set_stand_in
from tests.matches import guest_of, guest_with, share, state_of
from tests.pages import post, visit
from tests.races import at_once
from tests.users import make_user, signed_in

pytestmark = pytest.mark.django_db

SECOND, MINUTE, HOUR, DAY = (timedelta(seconds=n) for n in (1, 60, 3600, 86400))


class Site:
    """Its clock, and its server's heartbeat."""

    def __init__(self):
        self.now = timezone.now()

    def runs_for(self, time):
        self.now += time - SECOND
        Heartbeat.objects.update(noted_at=self.now)
        self.now += SECOND
        outages.note_heartbeat()

    def is_down_for(self, time):
        self.now += time


@pytest.fixture
def site(monkeypatch):
    site = Site()
    monkeypatch.setattr(timezone, "now", lambda: site.now)
    monkeypatch.setattr(outages, "_has_heartbeat", False)
    outages.note_heartbeat()
    return site


def table(*others, limit=5 * MINUTE, **settings):
    match = share(guest_with("host"), *others, **settings)
    Match.objects.filter(id=match.id).update(idle_limit=limit, waiting_since=timezone.now())
    return match


def left_at(match):
    return state_of(match).match.idle_at - timezone.now()


def test_a_rated_match_is_not_lost_to_a_claim_that_comes_first_after_an_outage(site):
    ada, bea = (signed_in(make_user(name)) for name in ("ada", "bea"))
    for one in (ada, bea):
        visit(one, "/lobby/").press(one, "Find a rated")
    match = Match.objects.get()
    site.runs_for(10 * SECOND)
    site.is_down_for(65 * SECOND)
    assert visit(bea, match).values("data-version") == [str(match.version)]
    answer = post(bea, match, "resign", seat=0)
    assert (Match.objects.get().status, 'data-countdown="50"' in answer.text) == (Status.LIVE, True)

    site.runs_for(50 * SECOND)
    post(bea, match, "resign", seat=0)
    assert Match.objects.get().ending == "timed_out"


def time_out(state):
    resign(state=state, seat=state.seats[0], by=state.seats[1])


def stand_in(state):
    away, by = state.seats
    set_stand_in(state=state, seat=away, by=by, is_wanted=True)


def fill(state):
    fill_with_computer(state=state, seat=state.seats[1], level="casual")


@pytest.mark.parametrize("claim", [time_out, stand_in, fill])
@pytest.mark.parametrize("is_mid_request", [False, True])
def test_no_claim_counts_an_outage(site, claim, is_mid_request):
    state = state_of(match := table(guest_with("b"), players=3 if claim is fill else 2))

    def hang(execute, sql, *args):
        if sql.startswith('UPDATE "game_match" SET "version"'):
            site.is_down_for(HOUR * is_mid_request)
        return execute(sql, *args)

    site.is_down_for(HOUR * (not is_mid_request))
    with connection.execute_wrapper(hang), pytest.raises((Stale, Refused)):
        claim(state)
    outages.note_heartbeat()
    assert left_at(match) == 5 * MINUTE
    site.runs_for(5 * MINUTE)
    claim(state_of(match))


@pytest.mark.django_db(transaction=True)
def test_the_time_lost_is_added_once_however_many_workers_find_it(site):
    match = table(guest_with("b"), limit=7 * DAY)
    site.runs_for(6 * DAY)
    version = state_of(match).match.version
    site.is_down_for(2 * DAY)
    at_once(*[outages.note_heartbeat] * 4)
    assert (left_at(match), state_of(match).match.version) == (DAY, version + 1)


def test_a_turn_that_began_once_the_site_was_back_gains_nothing(site):
    site.is_down_for(HOUR)
    match = table(guest_with("b"))
    site.now += SECOND
    outages.note_heartbeat()
    assert left_at(match) == 5 * MINUTE - SECOND


def test_a_turn_that_began_after_the_last_heartbeat_keeps_its_time(site):
    site.now += SECOND
    match = table(guest_with("b"))
    site.is_down_for(HOUR)
    outages.note_heartbeat()
    assert left_at(match) == 5 * MINUTE


def test_a_rated_invitation_does_not_lapse_in_an_outage(site):
    ada, bea = (signed_in(make_user(name)) for name in ("ada", "bea"))
    ada.post("/new/", {"game": "classic", "seat_1": "open", "rated": "on"})
    Match.objects.update(waiting_since=site.now, idle_limit=5 * MINUTE)
    site.is_down_for(HOUR)
    bea.post(f"{Match.objects.get().get_absolute_url()}join/")
    assert Match.objects.get(is_rated=True).status == Status.LIVE


def test_a_clock_that_is_set_back_does_not_stretch_a_turn(site):
    match = table(guest_with("b"))
    site.now -= DAY
    outages.note_heartbeat()
    assert left_at(match) == 5 * MINUTE


def test_servers_whose_clocks_differ_a_little_do_not_keep_finding_outages(site):
    match = table(guest_with("b"))
    for _ in range(10):
        for step in (-20 * SECOND, 22 * SECOND):
            site.now += step
            outages.note_heartbeat()
    assert left_at(match) == 5 * MINUTE - 20 * SECOND


def test_a_site_that_moves_to_plain_wsgi_is_owed_only_the_time_between(site, monkeypatch):
    match = table(guest_of(bea := Client()), limit=DAY)
    site.is_down_for(HOUR)
    monkeypatch.setattr(outages, "_has_heartbeat", False)
    monkeypatch.setattr(outages, "_started_at", site.now)
    site.now += DAY - MINUTE
    post(bea, match, "resign", seat=0)
    assert left_at(match) == MINUTE
    site.now += MINUTE
    post(bea, match, "resign", seat=0)
    assert Match.objects.get().ending == "timed_out"
