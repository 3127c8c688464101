import re
from datetime import timedelta
from random import Random
from statistics import fmean
from unittest import mock

import pytest
from django.db import DatabaseError, IntegrityError, transaction
from django.urls import reverse
from django.utils import timezone

from accounts.models import RatingChange, User
from accounts.profile.services import delete_account
from accounts.ratings import scale
from accounts.ratings.scale import LEVEL_RATINGS, NEWCOMER, Rating, rating_after
from accounts.ratings.services import rate_match
from game import mina
from game.models import Match
from game.pages.rooms.presenters.tables import listed
from game.services.matches.resigning import close_match
from game.services.matches.starting import OPEN
from tests.accounts.ratings import after_a_round, give_rating, leave, rated, start_rated
from tests.admin.staff import match_url, staff_with
from tests.audits import mismatches, verify
from tests.matches import let_pass, play_to, start, state_of, won_by
from tests.pages import HTMX, Page, post, visit
from tests.races import at_once
from tests.users import download, make_user, player_of, signed_in


@pytest.fixture
def bea(db):
    return make_user("bea")


def asked_to_leave(user, match):
    return visit(signed_in(user), f"{match.get_absolute_url()}leave/").text


def later(**time):
    return mock.patch("django.utils.timezone.now", return_value=timezone.now() + timedelta(**time))


def test_every_level_has_a_rating():
    points = [LEVEL_RATINGS[level].points for level in mina.LEVELS]
    assert points == [1020, 1200, 1390, 1570]


def test_the_model_gives_what_stored_changes_hold():
    after = rating_after(NEWCOMER, Rating(1390, 0), is_win=True)
    assert after == pytest.approx((1364.5, 276.6), abs=0.05)


@pytest.mark.parametrize("strength", [950, 1600])
def test_a_rating_is_near_the_truth_by_the_time_it_is_established(strength):
    rng, established = Random(1), []
    for _ in range(20):
        rating, matches = NEWCOMER, 0
        while rating.is_provisional:
            level = min(LEVEL_RATINGS.values(), key=lambda one: abs(one.mu - rating.mu))
            is_win = rng.random() < 1 / (1 + 10 ** ((level.mu - strength) / 400))
            rating, matches = rating_after(rating, level, is_win=is_win), matches + 1
        assert 10 <= matches <= 20
        established.append(rating.mu)
    assert fmean(established) == pytest.approx(strength, abs=70)


def test_a_win_against_mina_is_rated_and_shown(user):
    match = rated(user, "strong")
    play_to(match, choose=won_by(0))
    text = visit(signed_in(user), match).text
    assert "+164 rating, to a provisional 1364." in text
    assert "+30 credit" in text
    verify()


def test_leaving_after_a_round_is_a_loss_and_the_other_persons_win(user, bea):
    match = after_a_round(rated(user, bea))
    assert "counts for ratings like any other result" in asked_to_leave(user, match)
    leave(match)
    assert user.rating.sigma == bea.rating.sigma < NEWCOMER.sigma
    assert (user.rating.points, bea.rating.points) == (1102, 1298)
    assert "−98 rating, to a provisional 1102." in visit(signed_in(user), match).text
    leave(rated(user))
    assert user.rating.points < 1102
    verify()


@pytest.mark.parametrize("ply", [0, 46])
@pytest.mark.parametrize("way", ["resign", "time out", "delete"])
def test_before_a_round_is_finished_the_leaver_loses_and_the_winner_gains_nothing(
    user, bea, way, ply
):
    match = rated(user, bea)
    play_to(match, ply)
    assert "the winner’s does not rise" in asked_to_leave(user, match)
    if way == "delete":
        delete_account(user=user)
    else:
        let_pass(match, minutes=6)
        post(signed_in(user if way == "resign" else bea), match, "resign", seat=0)
        assert (user.rating.points, user.rating.sigma) == (1102, NEWCOMER.sigma)
    assert bea.rating == NEWCOMER
    assert [seat.result for seat in match.seats.all()] == ["lost", "won"]
    told = "Rating unchanged at 1200. A win counts only once a round has been finished."
    assert told in visit(signed_in(bea), match).text
    verify()


def test_leaving_mina_at_the_deal_again_and_again_establishes_no_rating(user):
    for _ in range(25):
        leave(rated(user, "beginner"))
    assert user.rating.is_provisional
    assert "It counts against your rating." in asked_to_leave(user, rated(user))


@pytest.mark.parametrize(
    ("is_early", "told"), [(True, "should give 1200.00"), (False, "whether a round was finished")]
)
def test_verify_finds_a_gain_from_a_match_with_no_finished_round(user, bea, is_early, told):
    leave(rated(user, bea))
    gained = rating_after(NEWCOMER, NEWCOMER, is_win=True)
    bea.rating_changes.update(**gained._asdict(), is_early=is_early)
    assert told in mismatches()


def test_verify_finds_a_gain_that_was_withheld_after_a_round(user, bea):
    leave(after_a_round(rated(user, bea)))
    bea.rating_changes.update(**NEWCOMER._asdict(), is_early=True)
    assert "whether a round was finished" in mismatches()


def test_an_established_rating_is_not_called_provisional(user):
    match = leave(rated(give_rating(user, 1200)))
    assert f"rating, to {user.rating.points}." in visit(signed_in(user), match).text


def test_an_unrated_or_closed_match_changes_nothing(user):
    play_to(start(player_of(user), target=1))
    closed = rated(user)
    close_match(state=state_of(closed))
    assert user.rating is None
    assert "no rating changes" in visit(signed_in(user), closed).text
    verify()


def test_the_database_refuses_a_second_change(user):
    state = state_of(leave(rated(user)))
    with pytest.raises(IntegrityError), transaction.atomic():
        rate_match(state=state)


def test_a_match_does_not_end_without_its_change(user):
    match = rated(user)
    failing = mock.patch.object(RatingChange, "save", side_effect=DatabaseError)
    with failing, pytest.raises(DatabaseError):
        leave(match)
    assert not state_of(match).match.is_over


def test_two_people_are_rated_three_times_a_day(user, bea):
    *_, last = [leave(after_a_round(rated(user, bea)), seat) for seat in (0, 1, 0, 1)]
    for one in (user, bea):
        assert [change.gain != 0 for change in one.rating_changes.all()] == [0, 1, 1, 1]
        assert "rated 3 times in any 24 hours" in visit(signed_in(one), last).text
    leave(rated(user, make_user("cal")))
    with later(hours=24):
        leave(rated(user, bea))
    assert user.rating_changes.filter(is_capped=True).count() == 1
    verify()


def test_a_capped_match_never_says_that_it_counts(user, bea):
    capped = "3 times in any 24 hours, so as things stand this match changes no rating"
    for seat in (0, 1, 0):
        third = after_a_round(rated(user, bea))
        assert "Rated to 21" in visit(signed_in(user), third).text
        leave(third, seat)
    host, guest = signed_in(user), signed_in(bea)
    fourth = host.post(f"{third.get_absolute_url()}rematch/").url
    invitation = start_rated(user, OPEN)
    texts = [visit(host, fourth).text, visit(guest, invitation).text]
    assert "It is rated" in visit(signed_in(make_user("cal")), invitation).text

    visit(guest, invitation).press(guest, "Join")
    texts.append(Page(host.get(invitation.get_absolute_url(), headers=HTMX)).text)
    after_a_round(invitation)
    texts += [visit(host, invitation).text, asked_to_leave(user, invitation)]
    leave(invitation)
    with later(days=2):
        texts.append(visit(host, invitation).text)
    for text in texts:
        assert capped in text
        assert not re.search("It is rated|Rated to 21|counts for ratings", text)
    assert "It is rated" in visit(host, third).text
    assert "after 3 rated matches" in visit(host, "/accounts/profile/").text


def test_lists_call_a_match_rated_only_if_it_counts(user, bea):
    for seat in (0, 1, 0, 1):
        leave(last := after_a_round(rated(user, bea)), seat)
    signed_in(bea).post(f"{last.get_absolute_url()}rematch/")
    leave(after_a_round(rated(user, make_user("cal"))))
    client = signed_in(user)
    assert "<b>rematch</b></span> <small>Classic" in visit(client, "/").markup
    rated(user, bea)
    labels = re.findall("<small>(Rated|Classic)", visit(client, "/matches/").markup)
    assert labels == ["Classic", "Rated", "Classic", "Rated", "Rated", "Rated"]


def test_the_lobby_and_the_admin_call_a_match_rated_only_if_it_counts(user, bea):
    staff, said = staff_with("view_match"), []
    for seat in (0, 1, 0, 1):
        match = after_a_round(rated(user, bea))
        (line,) = listed(Match.objects.filter(id=match.id), 1)
        live = visit(staff, match_url(match)).text
        over = visit(staff, match_url(leave(match, seat))).text
        said.append({"rated" in line.rules, ", rated" in live, ", rated" in over})
    assert said == [{True}, {True}, {True}, {False}]
    assert "past the cap on rated repeats" in over


def test_staff_cannot_close_a_rated_match_of_their_own(user, bea):
    match, cal = after_a_round(rated(user, bea)), make_user("cal")
    User.objects.update(is_staff=True, is_superuser=True)
    address = reverse("admin:game_match_close", args=[match.id])
    refused = Page(signed_in(user).post(address, follow=True))
    assert "only other staff can close it" in refused.text
    assert not state_of(match).match.is_over
    signed_in(cal).post(address)
    assert state_of(match).match.is_over


def test_an_account_that_always_loses_soon_stops_raising_another(user, bea):
    for day in range(5):
        with later(days=day):
            last = leave(after_a_round(rated(bea, user)))
    assert (user.rating.points, user.rating.is_provisional) == (1428, True)
    assert "only while within 400 points." in visit(signed_in(user), last).text
    assert "400 points, so as things stand" in asked_to_leave(user, rated(user, bea))
    verify()


def test_deleting_an_account_loses_its_match_and_leaves_the_others_rating_whole(user, bea):
    leave(rated(user, bea))
    leave(rated(user))
    live, theirs = after_a_round(rated(user, bea)), user.rating
    delete_account(user=user)
    change = bea.rating_changes.first()
    assert (change.match, change.result, change.opponent) == (live, "won", None)
    assert change.opponent_rating == theirs
    assert RatingChange.objects.count() == 2
    assert f"+{change.gain} rating" in visit(signed_in(bea), live).text
    verify()


def test_old_changes_verify_after_a_level_is_measured_again(user, monkeypatch):
    leave(rated(user, "expert"))
    was = LEVEL_RATINGS["expert"].mu
    monkeypatch.setitem(scale.LEVEL_RATINGS, "expert", Rating(was + 70, 0))
    leave(rated(user, "expert"))
    assert [change.opponent_mu for change in user.rating_changes.all()] == [was + 70, was]
    verify()


@pytest.mark.parametrize(
    ("damage", "told"),
    [
        ({"mu": 2000}, "should give 1101.82"),
        ({"mu_before": 1300}, "does not follow on"),
        ({"number": 7}, "does not follow on"),
        ({"opponent_mu": 1e9}, "does not use the rating that the opponent had"),
        ({"result": "won"}, "another result"),
        ({"is_capped": True}, "wrong about the cap"),
        ({"match": None}, "Seat 0 lost a rated match, but has no rating change"),
    ],
)
def test_verify_finds_a_wrong_change(user, bea, damage, told):
    leave(rated(user, bea))
    user.rating_changes.update(**damage)
    assert told in mismatches()


def test_verify_finds_a_change_for_an_unrated_or_unfinished_match(user):
    give_rating(user, 1200).rating_changes.update(match=start(player_of(user)))
    assert "was not rated" in mismatches()
    user.rating_changes.update(match=rated(user))
    assert "gave its owner no result" in mismatches()


@pytest.mark.django_db(transaction=True)
def test_matches_that_end_at_once_are_rated_one_after_another():
    ada, bea, cal = map(make_user, ("ada", "bea", "cal"))
    tables = [
        (ada, "casual"),
        (ada, bea),
        (bea, ada),
        (ada, bea),
        (bea, ada),
        (cal, ada),
        (bea, cal),
    ]
    matches = [rated(*table) for table in tables]
    at_once(*(lambda match=match: leave(match) for match in matches))
    assert [one.rating_changes.count() for one in (ada, bea, cal)] == [6, 5, 2]
    assert ada.rating_changes.filter(is_capped=True).count() == 1
    verify()


@pytest.mark.django_db(transaction=True)
def test_an_account_is_deleted_while_its_opponents_finish_a_match():
    for number in range(4):
        ada, bea, cal = (make_user(f"{name}{number}") for name in ("ada", "bea", "cal"))
        *_, theirs = rated(cal, bea), rated(cal, ada), rated(ada, bea)
        at_once(lambda user=cal: delete_account(user=user), lambda match=theirs: leave(match))
        assert (ada.rating_changes.count(), bea.rating_changes.count()) == (2, 2)
    verify()


def test_the_download_has_each_change_but_no_other_account(user, bea):
    match = leave(rated(user, bea))
    data = download(signed_in(user))
    (change,) = data["ratings"]
    assert (change["match"], change["mu"], change["opponent_mu"]) == (
        str(match.id),
        user.rating.mu,
        1200,
    )
    assert "opponent" not in change
    assert (data["account"]["is_on_leaderboard"], data["matches"][0]["is_rated"]) == (False, True)
