"""What the privacy page promises."""

from datetime import timedelta
from unittest.mock import ANY

from django.contrib.admin.models import CHANGE, LogEntry
from django.core.management import call_command
from django.db import connection
from django.forms.models import model_to_dict
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from django.utils.dateparse import parse_datetime

from game.records import record_of
from game.services.learning.lessons import finish_lessons
from tests.conftest import DEAL
from tests.matches import guest_with, play_to, share, start
from tests.review.reviews import TRAILS, abandon, reviewed
from tests.users import confirm, download, make_user, player_of, sign_in, sign_up, signed_in

ADDRESS = "203.0.113.9"


def run(sql, *values):
    with connection.cursor() as cursor:
        cursor.execute(sql, values)
        return cursor.description and cursor.fetchall()


def cache_keys():
    return {key for (key,) in run("SELECT cache_key FROM cache")}


def test_no_table_holds_a_network_address(db):
    client = Client(REMOTE_ADDR=ADDRESS)
    sign_in(client, password="wrong")
    sign_up(client)
    client.post("/", {"level": "casual"})
    assert cache_keys()
    for table in connection.introspection.table_names():
        assert ADDRESS not in str(run(f"SELECT * FROM {table}"))


def test_an_expired_count_goes_with_the_next_one(db):
    run("DELETE FROM cache")
    sign_in(Client(REMOTE_ADDR=ADDRESS), password="wrong")
    old = cache_keys()
    past = timezone.now() - timedelta(seconds=2)
    run("UPDATE cache SET expires = %s", connection.ops.adapt_datetimefield_value(past))
    sign_up(Client())
    assert old
    assert not old & cache_keys()


def test_an_upgrade_deletes_the_addresses_already_stored(old_site, site_in):
    with site_in(old_site):
        run("INSERT INTO cache VALUES (%s, '', '2999-01-01')", f":1:allauth:rl:login:ip:{ADDRESS}")
        call_command("migrate", verbosity=0)
        assert cache_keys() == set()


def test_the_download_has_move_times_and_reviews(user):
    match = abandon(start(player_of(user), deal=DEAL), *TRAILS)
    reviewed(match)
    start(player_of(user))
    over, going = download(signed_in(user))["matches"]

    assert [move["notation"] for move in over["moves"]] == TRAILS
    for given, move in zip(over["moves"], match.moves.all(), strict=True):
        assert given == model_to_dict(move, exclude=["id", "match"]) | {"played_at": ANY}
        assert given["by_stand_in"] is False
        assert move.played_at - parse_datetime(given["played_at"]) < timedelta(milliseconds=1)
    assert over["review"] == match.seats.first().review.entries != []
    assert (over["record"], over["is_public"], going["review"]) == (record_of(match), False, None)


def test_the_download_has_the_whole_account_but_its_password(db, client, mailoutbox):
    sign_up(client, email="ada@example.org")
    confirm(mailoutbox[0])
    user = client.get("/").wsgi_request.user
    finish_lessons(user_id=user.pk, slugs=["match", "sums-1"])
    LogEntry.objects.log_actions(make_user("root").pk, [user._wrapped], CHANGE, "Suspended.")
    data = download(client)
    account = data["account"]

    assert (account["lessons"], account["lesson_steps"]) == (["match"], ["sums-1"])
    assert account["email_addresses"][0]["email"] == account["email"] == "ada@example.org"
    assert [entry["message"] for entry in account["changes_by_staff"]] == ["Suspended."]
    assert (account["is_name_cleared"], account["is_staff"]) == (False, False)
    assert user.password not in str(data)


def test_the_download_keeps_other_players_cuts_until_the_end(user):
    match = share(player_of(user), guest_with("b" * 64), target=1)
    own, other = match.seats.all()
    text = str(download(signed_in(user)))
    assert own.cut in text
    assert not [hidden for hidden in (other.cut, other.guest, match.secret) if hidden in text]
    play_to(match)
    assert other.cut in str(download(signed_in(user)))


def test_the_downloads_queries_do_not_grow_with_each_match(user):
    client = signed_in(user)

    def queries_after(matches):
        for _ in range(matches):
            reviewed(abandon(start(player_of(user), deal=DEAL), TRAILS[0]))
        download(client)
        with CaptureQueriesContext(connection) as captured:
            download(client)
        return len(captured)

    assert queries_after(1) == queries_after(3)
