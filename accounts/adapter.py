"""How allauth treats names, passwords and redirects here."""

from typing import Any

from allauth.account.adapter import DefaultAccountAdapter, get_adapter
from django.http import HttpRequest
from django.utils import translation
from django.utils.http import url_has_allowed_host_and_scheme

from accounts.languages import language_for
from accounts.models import User
from cassino_site.addresses import client_address
from game.names import name_key, tidy_name, validate_name
from game.pages.table.wording import marked


def client_ip(request: HttpRequest) -> str:
    """The visitor's address as allauth reads it, so that the game's rate limits agree with its."""
    return str(get_adapter(request).get_client_ip(request))


def user_display(user: User) -> str:
    """The name in allauth's messages."""
    return marked(user.username)


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    def clean_username(self, username: str, shallow: bool = False) -> str:
        username = tidy_name(username)
        validate_name(username)
        if not shallow and User.objects.filter(username_key=name_key(username)).exists():
            raise self.validation_error("username_taken")
        return username

    def set_password(self, user: User, password: str) -> None:
        """Sessions hang on the hash, so a double click must not salt one password twice."""
        as_read = User.objects.filter(pk=user.pk, password=user.password)
        user.set_password(password)
        if not as_read.update(password=user.password):
            user.refresh_from_db(fields=["password"])
            if not user.check_password(password):
                self.set_password(user, password)

    def reauthenticate(self, user: User, password: str) -> bool:
        """Wrong guesses count with sign-in's. It asks the user as read, and hashes only once."""
        self.pre_authenticate(self.request, username=user.username)
        is_right = user.check_password(password)
        if is_right:
            self._rollback_login_failed_rl_usage()
        return is_right

    def send_password_reset_mail(self, user: User, email: str, context: dict[str, Any]) -> None:
        with translation.override(language_for(user)):
            super().send_password_reset_mail(user, email, context)

    def get_client_ip(self, request: HttpRequest) -> str:
        forwarded_for = request.headers.get("X-Forwarded-For", "")
        return client_address(request.META.get("REMOTE_ADDR", ""), forwarded_for)

    def is_safe_url(self, url: str) -> bool:
        """Stay on this site. Django's check also copes with an address that can't be parsed."""
        return url_has_allowed_host_and_scheme(url, allowed_hosts={self.request.get_host()})

    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: Any) -> str:
        """Count guesses by account. By default each of its names, and each Host, has a count."""
        login = name_key(credentials.get("email") or credentials.get("username", ""))
        owners = User.objects.filter(email=login) if "@" in login else User.objects.none()
        return owners.values_list("username_key", flat=True).first() or login
