import re
from datetime import UTC, datetime

import pytest
from django.conf import settings
from django.utils import timezone

from accounts.models import LedgerLine
from game.models import Match
from tests.matches import start
from tests.pages import visit
from tests.review.reviews import abandon
from tests.users import make_user, player_of, signed_in

# The evening of 24 December in Honolulu.
MOMENT = datetime(2026, 12, 25, 6, tzinfo=UTC)
HONOLULU = "name=Pacific%2FHonolulu&offset=-600"


@pytest.mark.parametrize(
    ("cookie", "day"),
    [
        (HONOLULU, 24),
        ("name=Pacific%2FHonolulu&offset=0", 24),
        ("name=Nowhere&offset=-600", 24),
        ("name=Asia%2FTokyo", 25),
        ("", 25),
        ("name=Pacific", 25),
        ("name=%00&offset=-999", 25),
        ("name=..%2FUTC&offset=-%D9%A6%D9%A0%D9%A0", 25),
        (f"offset={'9' * 5000}", 25),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_date_is_the_visitors_own_and_nonsense_is_ignored(client, match, cookie, day):
    Match.objects.update(updated_at=MOMENT)
    client.cookies["time_zone"] = cookie
    assert f"{day} Dec" in visit(client, "/").text
    assert timezone.get_current_timezone_name() == "UTC"


def test_every_date_on_the_profile_follows(user):
    start(player_of(user))
    abandon(start(player_of(user)))
    Match.objects.update(updated_at=MOMENT, ended_at=MOMENT)
    LedgerLine.objects.create(user=user, amount=1, reason="A gift", created_at=MOMENT)
    client = signed_in(user)
    client.cookies["time_zone"] = HONOLULU
    paths = ("/accounts/profile/", "/accounts/ledger/", "/matches/")
    text = "".join(visit(client, path).text for path in paths)
    assert re.findall(r"\d\d Dec", text) == ["24 Dec"] * 4


def test_staff_pages_stay_in_utc_and_say_so(db):
    client = signed_in(make_user(is_staff=True, is_superuser=True, date_joined=MOMENT))
    client.cookies["time_zone"] = HONOLULU
    text = visit(client, "/admin/accounts/user/").text
    assert "Dec. 25, 2026, 6 a.m." in text
    assert "in UTC" in text


def test_each_date_is_in_a_time_element_so_that_a_first_page_can_be_corrected():
    templates = settings.ASSETS_DIR / "templates"
    for path in set(templates.rglob("*.html")) - set(templates.glob("admin/**/*.html")):
        outside = re.sub(r"<time datetime=.*?</time>", "", path.read_text())
        # These are dates with no time, which are the same in every zone.
        outside = re.sub(r"\b(today|day|daily_id|due_on)\|date", "", outside)
        assert not re.search(r"\|(date|time)\b", outside), path
