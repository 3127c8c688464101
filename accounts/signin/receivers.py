"""What signing in and out does to whatever the browser held."""

from typing import Any

from allauth.account.models import EmailAddress
from allauth.account.signals import user_logged_in, user_logged_out, user_signed_up
from django.db.models import F
from django.dispatch import receiver

from accounts.models import User
from accounts.preferences.choices import adopt_preferences
from accounts.preferences.languages import COOKIE as LANGUAGE_COOKIE
from accounts.preferences.languages import adopt_language, follow_account
from game.services.alerts.subscriptions import change_alert_language, unsubscribe_browser
from game.services.transfers import move_guest
from game.signals import finding_email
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
    # Another user's session may have lapsed here, without their signing out.
    unsubscribe_browser(browser=request.visitor.guest, unless_of=user.pk)
    if user.language:
        change_alert_language(player=user.player, language=user.language)


@receiver([user_logged_in, user_logged_out])
def leave_nothing_to_inherit(request: Request, **kwargs: Any) -> None:
    """Or the next account made in this browser would take the same lessons and settings."""
    request.visitor.cookies_to_delete |= {LESSONS_COOKIE, PREFERENCES_COOKIE}


@receiver(user_logged_out)
def take_the_language_along(request: Request, user: User | None, **kwargs: Any) -> None:
    """The cookie is a copy of the account's choice, which a new account would take for its own."""
    if user and user.language:
        request.visitor.cookies_to_delete.add(LANGUAGE_COOKIE)


@receiver(user_logged_out)
def stop_alerts_here(request: Request, **kwargs: Any) -> None:
    unsubscribe_browser(browser=request.visitor.guest)


@receiver(finding_email)
def give_the_confirmed_address(user_id: int, **kwargs: Any) -> str:
    """An address from before they were confirmed signs in, but may be anybody's."""
    confirmed = EmailAddress.objects.filter(user=user_id, verified=True, email=F("user__email"))
    return confirmed.values_list("email", flat=True).first() or ""
