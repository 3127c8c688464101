"""What the profile, the credit page and the account page lead with."""

import pytest
from allauth.account.models import EmailAddress
from django.test import Client
from django.utils import timezone

from accounts.models import LedgerLine
from game.lessons import lessons
from game.mina.advice.puzzles import puzzles
from game.models import PuzzleAttempt
from game.services.learning.lessons import finish_lessons
from tests.accounts.ratings import give_rating, leave, rated
from tests.accounts.test_progress import TRAIL, graded, profile
from tests.pages import visit
from tests.users import download, signed_in


def give_credit(user, amount):
    LedgerLine.objects.create(user=user, amount=amount, reason="A gift")


def test_the_profile_counts_finished_lessons_and_solved_puzzles(user):
    finish_lessons(user_id=user.pk, slugs=["match", "sums-1"])
    solved, tried, *_ = puzzles()
    PuzzleAttempt.objects.create(user=user, puzzle=tried)
    for id_ in (solved, "retired"):
        PuzzleAttempt.objects.create(user=user, puzzle=id_, solved_at=timezone.now())
    text = profile(user).text
    assert f"Lessons 1 of {len(lessons())} finished" in text
    assert f"Puzzles 1 of {len(puzzles())} solved" in text


@pytest.mark.parametrize(
    "play",
    [lambda user: leave(rated(user)), lambda user: graded(user, (TRAIL, 1))],
    ids=["rating", "accuracy"],
)
def test_one_match_draws_no_chart_and_two_do(user, play):
    play(user)
    assert not {"trend", "results"} & set(profile(user).values("class"))
    play(user)
    assert "trend" in profile(user).values("class")


@pytest.mark.parametrize(
    ("amount", "said"),
    [(49, "Indigo backs at 50"), (50, "Midnight felt at 150"), (1000, "Everything is unlocked")],
)
def test_the_profile_names_the_next_unlock(user, amount, said):
    give_credit(user, amount)
    assert said in profile(user).text


def test_the_credit_page_leads_with_what_is_unlocked_and_earned(user):
    give_credit(user, 60)
    text = visit(signed_in(user), "/credit/").text
    parts = ["60 credit", "Indigo backs Unlocked", "Completing a match", "no cash value"]
    assert sorted(parts, key=text.index) == parts
    assert "Unlocked" not in visit(Client(), "/credit/").text


@pytest.mark.parametrize("sends_mail", [True, False])
def test_the_account_page_shows_an_address_that_waits_to_be_confirmed(user, settings, sends_mail):
    settings.SENDS_MAIL = sends_mail
    EmailAddress.objects.create(user=user, email="new@example.org")
    assert "new@example.org" in visit(signed_in(user), "/accounts/manage/").text


def test_a_chosen_portrait_is_on_the_profile(user):
    def courts_shown():
        return {href for href in profile(user).values("href") if href.endswith("king-diamonds")}

    graded(user, (TRAIL, 1))
    assert not courts_shown()
    user.preferences = {"portrait": "KD"}
    user.save()
    assert courts_shown()


def test_the_download_has_the_portrait_the_rating_at_the_deal_and_the_notes_seen(user):
    rated(give_rating(user, 1400))
    finish_lessons(user_id=user.pk, slugs=["sums-1", "note-goal", "tip-courts"])
    user.preferences = {"portrait": "KD"}
    user.save()
    user.seats.update(portrait="KD")
    data = download(signed_in(user))
    account, (match,) = data["account"], data["matches"]
    assert account["notes_seen"] == ["note-goal", "tip-courts"]
    assert account["lesson_steps"] == ["sums-1"]
    assert (account["preferences"]["portrait"], match["portrait"]) == ("KD", "KD")
    assert match["rating"] == 1400
