from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from game.mina.advice.review import grade_some
from game.models import Review
from game.services.learning import reviews
from tests.races import at_once
from tests.review.reviews import TRAILS, abandon, advance, reviewed


@pytest.fixture
def over(match, monkeypatch):
    """Three choices, graded one a slice."""
    monkeypatch.setattr(reviews, "SLICE", 1)
    return abandon(match, *TRAILS[:3])


@pytest.fixture
def worked(monkeypatch):
    """The ply of every grade that is worked out, saved or not."""
    plies = []

    def watched(moments, budget):
        batch = grade_some(moments, budget)
        plies.extend(grade.ply for grade in batch.grades)
        return batch

    monkeypatch.setattr(reviews, "grade_some", watched)
    return plies


def saved():
    return [entry["ply"] for entry in Review.objects.get().entries]


def test_a_request_does_one_slice_and_a_finished_review_does_none(over, worked):
    assert advance(over).review.next_ply == 1
    reviewed(over)
    advance(over)
    assert worked == saved() == [0, 1, 2]


def test_a_killed_workers_slice_is_taken_up_when_its_lease_ends(over, worked):
    advance(over)
    Review.objects.update(busy_until=timezone.now() + reviews.LEASE)
    advance(over)
    assert worked == [0]

    Review.objects.update(busy_until=timezone.now() - timedelta(seconds=1))
    assert advance(over).review.busy_until is None
    assert saved() == [0, 1]


def test_a_worker_that_outlives_its_lease_saves_nothing(over, monkeypatch):
    def overtaken(moments, budget):
        monkeypatch.setattr(reviews, "grade_some", grade_some)
        Review.objects.update(busy_until=timezone.now())
        advance(over)
        advance(over)
        return grade_some(moments, budget)

    monkeypatch.setattr(reviews, "grade_some", overtaken)
    assert advance(over).review.next_ply == 2
    assert saved() == [0, 1]


@pytest.mark.django_db(transaction=True)
def test_two_tabs_grade_each_choice_once_and_outside_any_transaction(over, worked, monkeypatch):
    def untied(moments, budget, grade=reviews.grade_some):
        assert not connection.in_atomic_block
        return grade(moments, budget)

    monkeypatch.setattr(reviews, "grade_some", untied)
    at_once(lambda: reviewed(over), lambda: reviewed(over))
    assert worked == saved() == [0, 1, 2]
