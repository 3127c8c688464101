from datetime import date, timedelta

import pytest
from django.test import Client

from game.engine import words
from game.engine.cards import each
from game.mina.advice.review import Grade
from game.models import DailyDeal, Match, Review, Seat, Status
from game.records import record_of
from game.services.learning.daily import try_daily_deal
from game.services.learning.puzzles import keep_mistakes
from game.services.matches.resigning import drop_match
from tests.audits import faults_in
from tests.clock import at
from tests.daily.deals import TODAY, deal_with, play_against_mina, try_deal
from tests.matches import guest_of, guest_with, play_to, state_of
from tests.pages import Page, post, visit
from tests.races import at_once
from tests.users import player_of, sign_in

pytestmark = pytest.mark.django_db

PLAY = "Play today's deal"
# Greedy play on both sides ties the round that this secret deals.
TIED = 94


def moves_of(match):
    return list(match.moves.values_list("notation", flat=True))


def test_everybody_gets_the_same_cards_and_the_same_replies():
    first, second = (play_against_mina(try_deal(guest_with(token))) for token in "ab")
    assert first.id != second.id
    assert len(moves_of(first)) == 48
    assert moves_of(first) == moves_of(second)
    assert (first.status, first.seats.get(number=1).level) == (Status.COMPLETED, "strong")
    assert faults_in(first) == []


def test_each_day_has_cards_of_its_own_which_exist_only_once_asked_for(client):
    visit(client, "/daily/")
    assert not DailyDeal.objects.exists()
    matches = [try_deal(guest_with("a"), TODAY - timedelta(days=ago)) for ago in (0, 1)]
    assert len({match.rounds.get().deck for match in matches}) == 2


def test_there_is_one_try_and_it_can_be_resumed(client):
    page = visit(client, "/daily/")
    table = page.press(client, PLAY)
    match = Match.objects.get()
    play_to(match, 6)
    assert visit(client, "/daily/").press(client, PLAY).path == table.path
    play_to(match)
    assert page.press(client, PLAY).phase == "match-over"
    assert Match.objects.count() == 1


@pytest.mark.django_db(transaction=True)
def test_two_tabs_at_once_share_the_try():
    first, second = at_once(*[lambda: try_deal(guest_with("a"))] * 2)
    assert first == second


@pytest.mark.parametrize("action", ["hint", "undo", "restart", "rematch"])
def test_a_try_has_no_help_and_no_second_start(client, action):
    match = try_deal(guest_of(client))
    play_to(match, None if action == "rematch" else 2)
    before = moves_of(match)
    assert action not in " ".join(visit(client, match).values("action"))
    assert post(client, match, action, ply=2).status_code == 409
    assert (Match.objects.count(), moves_of(match)) == (1, before)


def test_dropping_a_try_gives_no_other(client):
    match = try_deal(guest_of(client))
    question = visit(client, f"{match.get_absolute_url()}drop/")
    assert "You will get no other try" in question.text
    question.press(client, "Drop")
    assert "ended before its last card" in visit(client, "/daily/").text
    assert try_deal(guest_of(client)) == match


def test_dropping_a_try_does_not_open_minas_hand_until_the_date_has_ended(client):
    match = try_deal(guest_of(client))
    post(client, match, "drop")
    hers = [words.label(card) for card in each(state_of(match).replay.state.hands[1])]
    url = f"{match.get_absolute_url()}replay/?hands=open"
    early = visit(client, url).text
    assert not [shown for shown in [*hers, "Open hands"] if shown in early]
    with at("2027-03-11T12:00"):
        late = visit(client, url).text
    assert all(label in late for label in hers)


def test_a_mistake_from_a_days_deal_has_no_match_score(client):
    match = try_deal(guest_of(client))
    play_to(match, 1)
    post(client, match, "drop")
    grade = Grade(ply=0, seat=0, best=state_of(match).move_at(0), lead=0, cost=2)
    review = Review.objects.create(seat=match.seats.first(), entries=[grade.as_dict()])
    keep_mistakes(review=review, grades=[grade])
    text = visit(client, f"/puzzles/mistakes/{review.mistakes.get().id}/").text
    assert "Spades" in text
    assert "Match, to" not in text


def test_a_tied_round_ends_the_match(client):
    deal_with(TIED)
    match = try_deal(guest_of(client))
    play_to(match)
    assert (match.status, match.winner, match.rounds.count()) == (Status.COMPLETED, None, 1)
    assert "It is a tie" in visit(client, match).text
    assert "Tied" in visit(client, "/matches/").text
    assert faults_in(match) == []


@pytest.mark.parametrize(
    ("zone", "day"), [("Pacific/Kiritimati", 11), ("Europe/Paris", 10), ("Etc/GMT+12", 9)]
)
def test_the_day_is_the_visitors_own(client, zone, day):
    client.cookies["time_zone"] = f"name={zone.replace('+', '%2B')}"
    with at("2027-03-10T10:30"):
        client.post("/daily/")
    assert Match.objects.get().daily_id == date(2027, 3, day)


@pytest.mark.parametrize("day", ["2027-03-10", "2027-03-11", "2020-01-01", "x", ""])
def test_only_past_days_can_be_practised(client, day):
    assert client.post("/daily/practice/", {"day": day}).status_code == 409
    assert not DailyDeal.objects.exists()


def test_a_date_is_not_practised_while_it_is_still_today_somewhere(client):
    with at("2027-03-10T11:59"):
        days = visit(client, "/daily/").values("value")
        assert ("2027-03-09" in days, "2027-03-08" in days) == (False, True)
        refused = client.post("/daily/practice/", {"day": "2027-03-09"})
        assert refused.status_code == 409
        assert "once its day is over in every time zone" in Page(refused).text
        assert not DailyDeal.objects.exists()

        begun = try_deal(guest_of(client), date(2027, 3, 9))
        assert visit(client, "/daily/").press(client, "Resume").path == begun.get_absolute_url()


def test_practice_has_the_days_cards_and_hints_and_never_counts(client):
    yesterday = TODAY - timedelta(days=1)
    counted = try_deal(guest_with("a"), yesterday)
    with at("2027-03-10T12:00"):
        page = visit(client, "/daily/")
        assert page.press(client, "Practice").path == page.press(client, "Practice").path
    practice = Match.objects.exclude(id=counted.id).get()
    assert practice.rounds.get().deck == counted.rounds.get().deck
    assert post(client, practice, "hint", ply=0).status_code == 200
    play_to(practice)
    assert "This was practice" in visit(client, practice).text
    # Moving the clock back to that date does not earn a try with cards already seen.
    assert try_deal(guest_of(client), yesterday) == practice
    assert Seat.objects.of(guest_of(client)).daily_streak(TODAY) == 0


def test_the_cards_stay_back_until_the_date_has_ended_everywhere(client):
    match = try_deal(guest_of(client))
    play_to(match)
    url = match.get_absolute_url()
    with at("2027-03-11T11:59"):
        assert client.get(f"{url}record.json").status_code == 409
        assert "in every time zone" in Page(client.post(f"{url}share/", {"public": 1})).text
        assert Client().get(f"{url}replay/").status_code == 404
        for page in ("", "fair-deal/", "replay/", "review/", "share/"):
            assert match.secret not in visit(client, url + page).markup
        assert not {"secret", "deck"} & {*record_of(match), *record_of(match)["rounds"][0]}
    with at("2027-03-11T12:00"):
        assert client.get(f"{url}record.json").json()["secret"] == match.secret
        assert match.secret in visit(client, f"{url}fair-deal/").markup
        client.post(f"{url}share/", {"public": 1})
        assert Client().get(f"{url}replay/").status_code == 200


def test_staff_who_have_played_see_a_days_hands_as_they_would_a_live_matchs(
    admin_client, admin_user
):
    play_to(try_deal(player_of(admin_user)))
    match = try_deal(guest_with("a"))
    play_to(match)
    page = visit(admin_client, f"/admin/game/match/{match.id}/change/")
    assert "Show hidden cards (logged)" in page.text
    deal = visit(admin_client, f"/admin/game/dailydeal/{TODAY}/change/")
    assert match.seal in deal.text
    assert match.secret not in deal.markup + page.markup
    assert str(match) in visit(admin_client, f"/admin/game/match/?daily={TODAY}").text


@pytest.mark.parametrize("has_own_try", [False, True])
def test_a_guests_try_follows_them_unless_the_account_has_its_own(client, user, has_own_try):
    own = try_deal(player_of(user)) if has_own_try else None
    match = try_deal(guest_of(client))
    play_to(match)
    sign_in(client)
    assert state_of(match).seats[0].user == user
    assert try_daily_deal(player=player_of(user), day=TODAY) == (own or match)
    assert faults_in(match) == []


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        (lambda: Seat.objects.update(margin=40), "margin should be"),
        (lambda: DailyDeal.objects.update(secret="0" * 64), "not those of the deal"),
        (lambda: Seat.objects.filter(number=0).update(hints_used=1), "played with help"),
        (lambda: Seat.objects.filter(number=0).update(daily_try="2027-01-01"), "was not dealt"),
    ],
)
def test_verify_knows_a_daily_deal(change, fault):
    match = try_deal(guest_with("a"))
    play_to(match)
    change()
    assert fault in faults_in(match)[0].summary


def test_a_day_that_is_closed_says_why_and_until_when(client):
    assert "still playing this deal. Practice opens: 10 Mar, 12:00" in visit(client, "/daily/").text


def test_yesterdays_unfinished_try_is_not_called_practice(client):
    try_deal(guest_of(client))
    with at("2027-03-11T13:00"):
        assert "Wed 10 Mar Your try still counts Resume" in visit(client, "/daily/").text


def test_a_dropped_try_can_be_found_again(client):
    match = try_deal(guest_of(client))
    state = play_to(match, 2)
    drop_match(state=state, seat=state.seats[0])
    address = match.get_absolute_url()
    assert {f"{address}review/", f"{address}replay/"} <= set(
        visit(client, "/daily/").values("href")
    )
    with at("2027-03-11T13:00"):
        for page in ("/daily/", "/matches/"):
            assert address in visit(client, page).values("href")


def test_the_record_is_offered_only_once_it_can_be_had(client):
    match = try_deal(guest_of(client))
    play_to(match)
    scores, record = (match.get_absolute_url() + page for page in ("scores/", "record.json"))
    assert record not in visit(client, scores).values("href")
    with at("2027-03-11T12:00"):
        assert record in visit(client, scores).values("href")
