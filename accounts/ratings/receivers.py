"""Ratings change in the transaction that ends a match, and its result says how."""

from typing import Any

from django.dispatch import receiver
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from accounts.models import RatingChange
from accounts.ratings import scale, services
from game.match_state import MatchState
from game.models import Match, Seat
from game.signals import match_began, match_ended, showing_rated, showing_result


@receiver(match_began)
def note_the_ratings(state: MatchState, **kwargs: Any) -> None:
    services.note_ratings(state=state)


@receiver(match_ended)
def rate_the_match(state: MatchState, **kwargs: Any) -> None:
    services.rate_match(state=state)


@receiver(showing_rated)
def say_if_it_is_capped(match: Match, newcomer_id: int | None, **kwargs: Any) -> str | None:
    capped = services.capped_ratings(match, newcomer_id)
    if capped is None:
        return None
    if scale.are_far_apart(*capped):
        sentence = _(
            "After %(repeats)d matches, two people are rated only while within %(gap)d points,"
            " so as things stand this match changes no rating."
        )
    else:
        sentence = _(
            "The same two people are rated %(repeats)d times in any 24 hours,"
            " so as things stand this match changes no rating."
        )
    return sentence % {"repeats": scale.RATED_REPEATS, "gap": scale.WIDEST_GAP}


@receiver(showing_result)
def say_how_the_rating_changed(state: MatchState, seat: Seat, **kwargs: Any) -> str | None:
    if not state.match.is_rated:
        return None
    change = RatingChange.objects.filter(user=seat.user_id, match=state.match).first()
    context = {
        "change": change,
        "are_far_apart": change and scale.are_far_apart(change.before, change.opponent_rating),
        "repeats": scale.RATED_REPEATS,
        "gap": scale.WIDEST_GAP,
    }
    return render_to_string("accounts/_rating_change.html", context)
