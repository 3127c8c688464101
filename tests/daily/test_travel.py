"""A streak goes with its player round the world."""

from datetime import UTC, datetime
from urllib.parse import urlencode
from zoneinfo import ZoneInfo

import pytest

from game.models import Match, Status
from tests.clock import at
from tests.daily.deals import play_against_mina

pytestmark = pytest.mark.django_db

LOS_ANGELES, SYDNEY = "America/Los_Angeles", "Australia/Sydney"


def arrive(client, zone, when):
    client.cookies["time_zone"] = urlencode({"name": zone})
    local = datetime.fromisoformat(f"2027-{when}").replace(tzinfo=ZoneInfo(zone))
    return at(local.astimezone(UTC).isoformat())


def play(client, zone, *times):
    for when in times:
        with arrive(client, zone, when):
            client.post("/daily/")
            play_against_mina(Match.objects.get(status=Status.LIVE))


def streak(client, zone, when):
    with arrive(client, zone, when):
        return client.get("/daily/").context["streak"]


@pytest.mark.parametrize(("left", "landed"), [("20:00", "07:00"), ("00:30", "23:30")])
def test_flying_west_skips_a_date_and_keeps_the_streak(client, left, landed):
    play(client, LOS_ANGELES, "03-04 12:00", f"03-05 {left}")
    assert streak(client, SYDNEY, f"03-07 {landed}") == 2
    assert streak(client, SYDNEY, "03-08 00:01") == 0
    play(client, SYDNEY, f"03-07 {landed}", "03-08 09:00")
    assert streak(client, SYDNEY, "03-08 10:00") == 4
    assert streak(client, LOS_ANGELES, "03-09 10:00") == 4


def test_flying_east_keeps_the_date_that_has_yet_to_begin_there(client):
    play(client, SYDNEY, "03-06 09:00", "03-07 06:00")
    assert streak(client, LOS_ANGELES, "03-06 23:00") == 2
    play(client, LOS_ANGELES, "03-08 09:00")
    assert streak(client, LOS_ANGELES, "03-08 10:00") == 3


@pytest.mark.parametrize("zone", [LOS_ANGELES, "Europe/Madrid"])
def test_a_missed_day_still_ends_it_even_the_short_one_in_spring(client, zone):
    play(client, LOS_ANGELES, "03-13 23:50")
    assert streak(client, zone, "03-15 00:05") == 0
    play(client, zone, "03-15 00:05")
    assert streak(client, zone, "03-15 00:30") == 1
