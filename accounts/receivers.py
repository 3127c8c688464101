"""The game announces what has happened, and accounts answer in the same transaction."""

from typing import Any

from allauth.account.signals import user_logged_in
from django.dispatch import receiver

from accounts import services
from accounts.models import User
from accounts.preferences import adopt_preferences
from game.progress import adopt_progress
from game.signals import match_completed
from game.sittings import Sitting
from game.visitors import Request


@receiver(match_completed)
def pay_for_the_match(sitting: Sitting, **kwargs: Any) -> None:
    services.pay_seats(sitting=sitting, seats=sitting.seats)


@receiver(user_logged_in)
def keep_what_the_guest_had(request: Request, user: User, **kwargs: Any) -> None:
    services.adopt_guest(user=user, guest=request.visitor.guest)
    adopt_preferences(request, user)
    adopt_progress(request, user.pk)
