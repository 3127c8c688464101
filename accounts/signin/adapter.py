"""How allauth treats names, passwords and redirects here."""

from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.models import EmailAddress
from allauth.core import ratelimit
from django.conf import settings
from django.contrib.auth.hashers import make_password
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import translation
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from accounts.preferences.languages import language_for
from game.names import name_key, tidy_name, validate_name
from game.web.addresses import address_of
from game.wording.text import marked


def user_display(user: User) -> str:
    """The name in allauth's messages."""
    return marked(user.username)


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages = DefaultAccountAdapter.error_messages | {
        "email_password_mismatch": _(
            "That address and password don’t match. A new address works once it is confirmed."
        ),
        "incorrect_password": _("That is not your password."),
    }

    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return settings.SIGNUP

    def clean_username(self, username: str, shallow: bool = False) -> str:
        username = tidy_name(username)
        validate_name(username)
        if not shallow and User.objects.filter(username_key=name_key(username)).exists():
            raise self.validation_error("username_taken")
        return username

    def authenticate(self, request: HttpRequest, **credentials: Any) -> User | None:
        """By name or by address. Older accounts may share an address, so each of them is tried."""
        login = credentials.get("email") or credentials["username"]
        owners = User.objects.filter(Q(username_key=name_key(login)) | Q(email=login.lower()))
        return self._check_password(login, list(owners.order_by("pk")), credentials["password"])

    def reauthenticate(self, user: User, password: str) -> bool:
        return self._check_password(user.username, [user], password) is not None

    def set_password(self, user: User, password: str) -> None:
        """Guesses at the old one no longer count, nor does an address that it let someone add."""
        user.set_password(password)
        user.save(update_fields=["password"])
        EmailAddress.objects.filter(user=user).exclude(email=user.email).delete()
        ratelimit.clear(self.request, action="login_failed", key=user.username_key)

    def respond_user_inactive(self, request: HttpRequest, user: User) -> HttpResponse:
        """With no redirect, so that reloading the page asks again."""
        return render(request, "account/account_inactive.html")

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        with translation.override(language_for(context["user"])):
            super().send_mail(template_prefix, email, context)

    def get_client_ip(self, request: HttpRequest) -> str:
        return address_of(request)

    def is_safe_url(self, url: str) -> bool:
        """Stay on this site. Django's check also copes with an address that can't be parsed."""
        return url_has_allowed_host_and_scheme(url, allowed_hosts={self.request.get_host()})

    def _check_password(self, login: str, owners: list[User], password: str) -> User | None:
        """Wrong guesses count by account, on every page. allauth counts by name and by Host."""
        key = owners[0].username_key if owners else name_key(login)
        if not ratelimit.consume(self.request, action="login_failed", key=key, dry_run=True):
            raise self.validation_error("too_many_login_attempts")
        if not owners:
            # As slow as a wrong password, so that the time tells nothing.
            make_password(password)
        user = next((owner for owner in owners if owner.check_password(password)), None)
        if user is None:
            ratelimit.consume(self.request, action="login_failed", key=key)
        return user
