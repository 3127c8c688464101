"""allauth's pages, made to survive a double click."""

from collections.abc import Callable
from typing import Any

from allauth.account import views
from allauth.account.utils import perform_login
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.utils.decorators import method_decorator
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt, csrf_protect
from django.views.decorators.debug import sensitive_post_parameters

from accounts.double_clicks import remember_form, user_repeating_form

View = Callable[[HttpRequest], HttpResponse]


class SignUpView(views.SignupView):  # type: ignore[misc]
    def form_valid(self, form: Any) -> Any:
        remember_form(self.request, form.cleaned_data["username"])
        return super().form_valid(form)

    def form_invalid(self, form: Any) -> Any:
        if user := user_repeating_form(self.request):
            return perform_login(self.request, user, redirect_url=self.get_success_url())
        return super().form_invalid(form)


class PasswordChangeView(views.PasswordChangeView):  # type: ignore[misc]
    @method_decorator(sensitive_post_parameters())
    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        # Read the user first. If the password changes after that, the form still works as usual.
        request.user.is_authenticated  # noqa: B018
        if user := user_repeating_form(request):
            messages.success(request, _("Your password is changed."))
            return perform_login(request, user, redirect_url=self.get_success_url())
        return super().dispatch(request, *args, **kwargs)

    def form_valid(self, form: Any) -> Any:
        remember_form(self.request, form.user.username)
        return super().form_valid(form)


def _for_the_signed_out(view: View) -> View:
    """Signing in changes the CSRF token, so a form that is sent again would seem to be forged.

    These views only redirect someone who is signed in, and that needs no token.
    """
    protected = csrf_protect(view)

    @csrf_exempt
    def guarded(request: HttpRequest) -> HttpResponse:
        return view(request) if request.user.is_authenticated else protected(request)

    return guarded


sign_up = _for_the_signed_out(SignUpView.as_view())
sign_in = _for_the_signed_out(views.login)
change_password = PasswordChangeView.as_view()
