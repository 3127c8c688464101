from collections.abc import Collection
from typing import Any

from allauth.account.adapter import get_adapter
from allauth.account.forms import ChangePasswordForm, LoginForm, SignupForm
from django import forms
from django.conf import settings
from django.contrib import messages
from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.credit import Unlock
from accounts.double_clicks import user_repeating_form
from accounts.models import User
from accounts.preferences import PREFERENCES
from game.names import name_key


class SignUpForm(SignupForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].help_text = _("The people you play will see it.")
        self.fields["password1"].help_text = _(
            "At least 8 characters, and not a common password or one like your name."
        )
        self.fields["email"].help_text = _("Without one, a forgotten password can’t be reset.")

    def try_save(self, request: HttpRequest) -> tuple[User | None, HttpResponse | None]:
        """The name can be taken between the check and the write, most often by a double click."""
        try:
            saved: tuple[User | None, HttpResponse | None] = super().try_save(request)
        except IntegrityError:
            if user := user_repeating_form(request):
                return user, None
            messages.info(request, _("That name has just been taken. If that was you, sign in."))
            return None, redirect("account_login")
        return saved


class SignInForm(LoginForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["login"].label = _("Username or email")
        self.fields["login"].widget.attrs = {"autocomplete": "username", "autocapitalize": "none"}

    def clean_login(self) -> str:
        login: str = super().clean_login()
        user = User.objects.filter(username_key=name_key(login)).first()
        return user.username if user else login


class PasswordChangeForm(ChangePasswordForm):  # type: ignore[misc]
    def clean_oldpassword(self) -> str:
        """Wrong guesses count as they do at sign-in."""
        password: str = self.cleaned_data["oldpassword"]
        if not get_adapter().reauthenticate(self.user, password):
            raise get_adapter().validation_error("enter_current_password")
        return password


class ConfirmedForm(forms.Form):
    """A change that takes the user's password. Wrong guesses count as they do at sign-in."""

    password = forms.CharField(
        label=gettext_lazy("Password"),
        strip=False,
        widget=forms.PasswordInput(attrs={"autocomplete": "current-password"}),
    )

    def __init__(self, *args: Any, request: HttpRequest, user: User, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.request, self.user = request, user

    def clean_password(self) -> str:
        password: str = self.cleaned_data["password"]
        if not get_adapter(self.request).reauthenticate(self.user, password):
            raise forms.ValidationError(_("That is not your password."))
        return password


class EmailForm(ConfirmedForm):
    email = forms.EmailField(label=gettext_lazy("Email"), required=False, max_length=254)

    field_order = ["email", "password"]

    def clean_email(self) -> str:
        email: str = self.cleaned_data["email"].lower()
        if email and User.objects.filter(email=email).exclude(pk=self.user.pk).exists():
            raise forms.ValidationError(_("Another account has that address."))
        return email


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
            offered = [choice for choice in choices.items() if (name, choice[0]) not in hidden]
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
