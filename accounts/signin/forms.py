from typing import Any

from allauth.account.adapter import get_adapter
from allauth.account.fields import EmailField
from allauth.account.forms import ChangePasswordForm, LoginForm, ResetPasswordForm, SignupForm
from django import forms
from django.conf import settings
from django.contrib import messages
from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import User
from accounts.signin.emails import send_confirmation

MAX_EMAIL_LENGTH = 254


class SignUpForm(SignupForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].help_text = _("The people you play will see it.")
        self.fields["password1"].help_text = _(
            "At least 8 characters, and not a common password or one like your name."
        )
        if settings.SENDS_MAIL:
            self.fields["email"] = EmailField(
                label=_("Email (optional)"),
                required=False,
                max_length=MAX_EMAIL_LENGTH,
                help_text=_("Without one, a forgotten password can’t be reset."),
            )

    def clean_email(self) -> str:
        """In place of allauth's, which says whether an account has the address."""
        return str(self.cleaned_data["email"])

    def try_save(self, request: HttpRequest) -> tuple[User | None, HttpResponse | None]:
        email = self.cleaned_data.pop("email", "")
        try:
            user, response = super().try_save(request)
        except IntegrityError:
            messages.info(request, _("That name has just been taken. If that was you, sign in."))
            return None, redirect("account_login")
        if email:
            send_confirmation(request, user, email)
        return user, response


class SignInForm(LoginForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        login = self.fields["login"]
        login.label = _("Username or email") if settings.SENDS_MAIL else _("Username")
        login.widget.attrs = {"autocomplete": "username", "autocapitalize": "none"}


class PasswordResetForm(ResetPasswordForm):  # type: ignore[misc]
    def clean_email(self) -> str:
        """allauth would also mail an address that is waiting to be confirmed."""
        email: str = self.cleaned_data["email"]
        self.users = list(User.objects.filter(email=email, is_active=True))
        return email


class PasswordChangeForm(ChangePasswordForm):  # type: ignore[misc]
    def clean_oldpassword(self) -> str:
        return _checked_password(self.user, self.cleaned_data["oldpassword"])


class ConfirmedForm(forms.Form):
    """A change that takes the user's password."""

    password = forms.CharField(
        label=gettext_lazy("Password"),
        strip=False,
        widget=forms.PasswordInput(attrs={"autocomplete": "current-password"}),
    )

    def __init__(self, *args: Any, user: User, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.user = user

    def clean_password(self) -> str:
        return _checked_password(self.user, self.cleaned_data["password"])


class EmailForm(ConfirmedForm):
    """On a site that sends no mail, it can only remove the address."""

    email = EmailField(label=gettext_lazy("Email"), required=False, max_length=MAX_EMAIL_LENGTH)
    field_order = ["email", "password"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not settings.SENDS_MAIL:
            del self.fields["email"]


def _checked_password(user: User, password: str) -> str:
    if not get_adapter().reauthenticate(user, password):
        raise get_adapter().validation_error("incorrect_password")
    return password
