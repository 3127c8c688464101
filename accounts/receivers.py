"""The game announces what has happened, and accounts answer in the same transaction."""

from typing import Any

from allauth.account.signals import user_logged_in, user_logged_out
from django.dispatch import receiver
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from accounts import rating_services, ratings, services
from accounts.credit import is_paid_for
from accounts.languages import GUESTS_COOKIE as LANGUAGE_COOKIE
from accounts.languages import adopt_language
from accounts.models import LedgerLine, RatingChange, User
from accounts.preferences import COOKIE as PREFERENCES_COOKIE
from accounts.preferences import adopt_preferences
from game.models import Match, Seat
from game.signals import match_ended, showing_rated, showing_result
from game.sittings import Sitting
from game.web.lesson_progress import COOKIE as LESSONS_COOKIE
from game.web.lesson_progress import adopt_progress
from game.web.visitors import Request


# This one is connected first, since it locks both users in order, and paying may lock only one.
@receiver(match_ended)
def rate_the_match(sitting: Sitting, **kwargs: Any) -> None:
    rating_services.rate_match(sitting=sitting)


@receiver(match_ended)
def pay_for_the_match(sitting: Sitting, **kwargs: Any) -> None:
    services.pay_seats(sitting=sitting, seats=sitting.seats)


@receiver(showing_rated)
def say_if_it_is_capped(match: Match, newcomer_id: int | None, **kwargs: Any) -> str | None:
    capped = rating_services.capped_ratings(match, newcomer_id)
    if capped is None:
        return None
    if ratings.are_far_apart(*capped):
        sentence = _(
            "After %(repeats)d matches, two people are rated only while within %(gap)d points,"
            " so as things stand this match changes no rating."
        )
    else:
        sentence = _(
            "The same two people are rated %(repeats)d times in any 24 hours,"
            " so as things stand this match changes no rating."
        )
    return sentence % {"repeats": ratings.RATED_REPEATS, "gap": ratings.WIDEST_GAP}


@receiver(showing_result)
def say_how_the_rating_changed(sitting: Sitting, seat: Seat, **kwargs: Any) -> str | None:
    if not sitting.match.is_rated:
        return None
    change = RatingChange.objects.filter(user=seat.user_id, match=sitting.match).first()
    context = {
        "change": change,
        "are_far_apart": change and ratings.are_far_apart(change.before, change.opponent_rating),
        "repeats": ratings.RATED_REPEATS,
        "gap": ratings.WIDEST_GAP,
    }
    return render_to_string("accounts/_rating_change.html", context)


@receiver(showing_result)
def say_what_was_earned(sitting: Sitting, seat: Seat, **kwargs: Any) -> str | None:
    """What a user was paid for a match, or what a guest would keep by signing up."""
    if not is_paid_for(seat, sitting.match, sitting.rounds):
        return None
    if seat.user_id:
        context: dict[str, Any] = {"paid": LedgerLine.objects.filter(seat=seat).first()}
    else:
        context = {
            "offered": services.award_on_sign_up(sitting=sitting, seat=seat),
            "match": sitting.match,
        }
    return render_to_string("accounts/_earned.html", context)


@receiver(user_logged_in)
def keep_what_the_guest_had(request: Request, user: User, **kwargs: Any) -> None:
    services.adopt_guest(user=user, guest=request.visitor.guest)
    adopt_language(request, user)
    adopt_preferences(request, user)
    adopt_progress(request, user.pk)


@receiver([user_logged_in, user_logged_out])
def leave_nothing_to_inherit(request: Request, **kwargs: Any) -> None:
    """Or the next account made in this browser would take the same lessons and settings."""
    request.visitor.cookies_to_delete |= {LANGUAGE_COOKIE, LESSONS_COOKIE, PREFERENCES_COOKIE}
