"""Where the site's pages for signing in differ from allauth's."""

from collections.abc import Callable

from allauth.account import views
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt, csrf_protect

from accounts.suspension import is_suspended
from cassino_site.hosts import check_may_mail_links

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
    def guarded(request: HttpRequest) -> HttpResponse:
        if not settings.SENDS_MAIL:
            return render(request, "account/ask_the_host.html", {"contact": settings.CONTACT})
        check_may_mail_links(request)
        return view(request)

    return guarded


sign_up = _for_the_signed_out(views.signup)
sign_in = _for_the_signed_out(views.login)
reset_password = _if_mail_can_be_sent(views.password_reset)
reset_link_sent = _if_mail_can_be_sent(views.password_reset_done)


@never_cache
def suspended(request: HttpRequest) -> HttpResponse:
    if not is_suspended(request):
        return redirect("home")
    return render(request, "account/account_inactive.html")
