from collections.abc import Collection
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

from accounts.credit import Unlock
from accounts.emails import send_confirmation
from accounts.models import User
from accounts.preferences import PREFERENCES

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


class DeleteAccountForm(ConfirmedForm):
    def clean(self) -> None:
        # What staff have done is logged under their account, and would go with it.
        if self.user.is_staff or self.user.is_superuser:
            raise forms.ValidationError(_("A staff account can be deleted once it is not staff."))


class ListingForm(forms.Form):
    """It names the state that is wanted, so sending it twice does no more than sending it once."""

    is_listed = forms.TypedChoiceField(
        choices=[("yes", "yes"), ("no", "no")], coerce=lambda choice: choice == "yes"
    )


class LanguageForm(forms.Form):
    language = forms.ChoiceField(choices=lambda: settings.LANGUAGES)


class PreferencesForm(forms.Form):
    """It carries the values that it was drawn with, so that only what was changed is saved."""

    def __init__(self, *args: Any, locked: Collection[Unlock], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.withheld = {(unlock.preference, unlock.value): unlock for unlock in locked}
        # A form that comes back may have been drawn for someone with more credit.
        hidden = () if self.is_bound else self.withheld
        for name, (label, choices, _default) in PREFERENCES.items():
            # A correction can lock the look that is in use, which must still come off.
            offered = [
                (value, text)
                for value, text in choices.items()
                if (name, value) not in hidden or value == self.initial.get(name)
            ]
            if len(offered) > 1:
                self.fields[name] = forms.ChoiceField(
                    label=label,
                    choices=offered,
                    widget=forms.RadioSelect,
                    required=False,
                    show_hidden_initial=True,
                )

    def clean(self) -> None:
        for name, value in self.changes.items():
            if unlock := self.withheld.get((name, value)):
                message = _("That choice was not saved: it takes %(credit)d credit.")
                self.add_error(name, message % {"credit": unlock.credit})

    @property
    def changes(self) -> dict[str, str]:
        """The valid ones."""
        return {name: value for name in self.changed_data if (value := self.cleaned_data.get(name))}


def _checked_password(user: User, password: str) -> str:
    if not get_adapter().reauthenticate(user, password):
        raise get_adapter().validation_error("incorrect_password")
    return password
