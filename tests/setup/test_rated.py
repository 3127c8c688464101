import io
import json

import pytest

from game.audits.reading import read_record
from game.audits.records import audit_record
from game.models import Match, Status
from game.records import record_of
from game.services.errors import RatedMatchUnfinished, Refused
from game.services.matches.joining import join_match
from game.services.matches.starting import OPEN, RATED_RULES, Entry
from tests.accounts.ratings import rated, start_rated
from tests.audits import faults_in
from tests.matches import guest_with, let_pass, play_to, state_of
from tests.pages import Page, post, visit
from tests.races import at_once
from tests.users import make_user, signed_in

pytestmark = pytest.mark.django_db


@pytest.fixture
def rival():
    return make_user("bea")


@pytest.fixture
def shared(user, rival):
    return rated(user, rival)


def test_the_link_leads_to_a_rated_match_with_no_help(user):
    client = signed_in(user)
    client.cookies["last_new_match"] = "game=royal&sweeps=off"
    table = visit(client, "/new/?rated=on").press(client, "Start match")
    match = Match.objects.get()
    assert (match.is_rated, match.rules) == (True, RATED_RULES)
    assert not {"hint", "undo"} & set(table.values("id"))
    play_to(match, 2)
    assert [post(client, match, name, ply=2).status_code for name in ("hint", "undo")] == [409] * 2


@pytest.mark.parametrize("fields", [{"game": "royal"}, {"target": 11}, {"sweeps": "off"}])
def test_only_classic_to_21_is_rated(user, fields):
    response = signed_in(user).post("/new/", {"game": "classic", "rated": "on"} | fields)
    assert "Only Classic to 21" in Page(response).text
    assert not Match.objects.exists()


def test_a_guest_can_neither_start_nor_join_one(client, user):
    assert "Sign in to play" in Page(client.post("/new/", {"game": "classic", "rated": "on"})).text
    match = start_rated(user, OPEN)
    assert "Sign in to play a rated match" in visit(client, match).text
    with pytest.raises(Refused, match="Sign in"):
        join_match(state=state_of(match), entry=Entry(guest_with("a")))


@pytest.mark.parametrize("way", ["restart", "drop", "resign"])
def test_leaving_mina_before_any_move_is_a_loss_that_verifies(user, way):
    match = start_rated(user)
    post(signed_in(user), match, way)
    assert [seat.result for seat in match.seats.all()] == ["lost", "won"]
    assert faults_in(match) == []
    record = json.dumps(record_of(Match.objects.get(id=match.id))).encode()
    assert audit_record(read_record(io.BytesIO(record))).faults == []


def test_another_against_mina_waits_until_the_first_is_over(user):
    client, first = signed_in(user), start_rated(user)
    page = visit(client, "/new/?rated=on").press(client, "Start match")
    assert "Finish your rated match" in page.text
    assert first.get_absolute_url() in page.values("href")
    post(client, first, "restart")
    assert Match.objects.get(status=Status.LIVE).is_rated


def test_a_refused_rematch_leads_to_the_unfinished_match(user):
    client, first = signed_in(user), start_rated(user)
    post(client, first, "resign")
    second = start_rated(user, "strong")
    page = Page(client.post(f"{first.get_absolute_url()}rematch/"))
    assert "Finish your rated match" in page.text
    assert second.get_absolute_url() in page.values("href")


@pytest.mark.django_db(transaction=True)
def test_two_tabs_at_once_start_one_against_mina(user):
    def start():
        try:
            return start_rated(user)
        except RatedMatchUnfinished as refusal:
            return refusal.match

    assert len(set(at_once(start, start))) == Match.objects.count() == 1


def test_the_computer_takes_no_seat_from_a_person(user, rival, shared):
    client, waiting = signed_in(user), start_rated(user, OPEN)
    post(client, waiting, "fill")
    assert state_of(waiting).match.status == Status.WAITING
    assert post(client, shared, "stand-in").status_code == 409
    assert "computer" not in visit(client, f"{shared.get_absolute_url()}leave/").text
    let_pass(shared, minutes=6)
    assert "Let the computer play" not in visit(signed_in(rival), shared).text


def test_an_old_rated_invitation_or_offer_cannot_be_taken_up_behind_its_hosts_back(
    user, rival, shared
):
    host, late = signed_in(user), signed_in(rival)
    post(late, shared, "resign")
    post(host, shared, "rematch")
    old = Match.objects.get(status=Status.WAITING)
    let_pass(old, minutes=31)
    assert "offers a rematch" not in visit(late, "/").text + visit(late, shared).text
    assert "waited too long" in Page(post(late, old, "join")).text
    for client in (late, host):
        post(client, shared, "rematch")
    assert Match.objects.get(status=Status.LIVE).host == 1
