"""Where the site's pages for signing in differ from allauth's."""

from collections.abc import Callable

from allauth.account import views
from allauth.decorators import rate_limit
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt, csrf_protect

from accounts.requests import UserRequest
from accounts.signin.emails import remove_email, send_confirmation, unconfirmed_email_of
from accounts.signin.forms import EmailForm
from accounts.signin.suspension import is_suspended
from cassino_site.hosts import check_may_mail_links
from game.web.decorators import slow
from game.web.forms import posted

View = Callable[[HttpRequest], HttpResponse]


def _for_the_signed_out(view: View) -> View:
    """Signing in changes the CSRF token, so the form in another tab would seem to be forged.

    These views only redirect someone who is signed in, and that needs no token.
    """
    protected = csrf_protect(view)

    @csrf_exempt
    def guarded(request: HttpRequest) -> HttpResponse:
        return view(request) if request.user.is_authenticated else protected(request)

    return guarded


def _if_mail_can_be_sent(view: View) -> View:
    @never_cache
    def guarded(request: HttpRequest) -> HttpResponse:
        if not settings.SENDS_MAIL:
            return render(request, "account/ask_the_host.html")
        check_may_mail_links(request)
        return view(request)

    return guarded


sign_up = slow(_for_the_signed_out(views.signup))
sign_in = slow(_for_the_signed_out(views.login))
change_password = slow(never_cache(views.password_change))
reauthenticate = slow(never_cache(views.reauthenticate))
reset_password = slow(_if_mail_can_be_sent(views.password_reset))
reset_link_sent = _if_mail_can_be_sent(views.password_reset_done)


@never_cache
def suspended(request: HttpRequest) -> HttpResponse:
    if not is_suspended(request):
        return redirect("home")
    return render(request, "account/account_inactive.html")


@slow
@login_required
@never_cache
@rate_limit(action="reauthenticate")  # type: ignore[untyped-decorator]
def email(request: UserRequest) -> HttpResponse:
    user = request.user
    stored = unconfirmed_email_of(user) or user.email
    if not (settings.SENDS_MAIL or stored):
        return redirect("manage-account")
    form = EmailForm(posted(request), user=user, initial={"email": stored})
    if not form.is_valid():
        return render(request, "account/email.html", {"form": form})
    if address := form.cleaned_data.get("email"):
        send_confirmation(request, user, address)
    else:
        remove_email(user=user)
        messages.success(request, _("Your email address is removed."))
    return redirect("manage-account")
