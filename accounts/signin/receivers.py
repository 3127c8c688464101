"""What signing in and out does to whatever the browser held."""

from typing import Any

from allauth.account.signals import user_logged_in, user_logged_out, user_signed_up
from django.dispatch import receiver

from accounts.models import User
from accounts.preferences.choices import adopt_preferences
from accounts.preferences.languages import COOKIE as LANGUAGE_COOKIE
from accounts.preferences.languages import adopt_language, follow_account
from game.services.transfers import move_guest
from game.web.lesson_progress import COOKIE as LESSONS_COOKIE
from game.web.lesson_progress import adopt_progress
from game.web.visitors import PREFERENCES_COOKIE, Request


@receiver(user_signed_up)
def keep_the_language(request: Request, user: User, **kwargs: Any) -> None:
    """Not at each sign-in, since the cookie may be from another account in this browser."""
    adopt_language(request, user)


@receiver(user_logged_in)
def keep_what_the_guest_had(request: Request, user: User, **kwargs: Any) -> None:
    move_guest(guest=request.visitor.guest, player=user.player)
    follow_account(request, user)
    adopt_preferences(request, user)
    adopt_progress(request, user.pk)


@receiver([user_logged_in, user_logged_out])
def leave_nothing_to_inherit(request: Request, **kwargs: Any) -> None:
    """Or the next account made in this browser would take the same lessons and settings."""
    request.visitor.cookies_to_delete |= {LESSONS_COOKIE, PREFERENCES_COOKIE}


@receiver(user_logged_out)
def take_the_language_along(request: Request, user: User | None, **kwargs: Any) -> None:
    """The cookie is a copy of the account's choice, which a new account would take for its own."""
    if user and user.language:
        request.visitor.cookies_to_delete.add(LANGUAGE_COOKIE)
