from http import HTTPStatus

from django.contrib import messages
from django.http import HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.preferences.choices import locked_for, preferences_of, save_preferences
from accounts.preferences.forms import LanguageForm, PreferencesForm
from accounts.preferences.languages import save_language
from game.pages.table.coaching import ask_for_notes
from game.services.matches.owners import change_portrait
from game.services.rooms.members import change_members_portrait
from game.web.forms import first_error
from game.web.visitors import Request


@never_cache
def preferences(request: Request) -> HttpResponse:
    if request.method != "POST":
        return _render(request, preferences_of(request))

    form = PreferencesForm(request.POST, locked=locked_for(request.user))
    is_valid = form.is_valid()
    if not request.htmx:
        if is_valid:
            messages.success(request, _("Your settings are saved."))
        else:
            messages.error(request, first_error(form))
        response: HttpResponse = _back(request, or_else="preferences")
    elif is_valid:
        response = HttpResponse(status=204, headers={"HX-Trigger": "preferences:saved"})
    else:
        response = _render(request, preferences_of(request) | form.changes, refused=form)
    save_preferences(request, response, form.changes)
    if form.changes.get("explain") == "on":
        ask_for_notes(request)
    if portrait := form.changes.get("portrait"):
        change_portrait(player=request.visitor.player, portrait=portrait)
        change_members_portrait(player=request.visitor.player, portrait=portrait)
    return response


def _render(
    request: Request, saved: dict[str, str], refused: PreferencesForm | None = None
) -> HttpResponse:
    """The form shows what is saved, and never a choice that was refused."""
    locked = locked_for(request.user)
    form = PreferencesForm(initial=saved, locked=locked)
    template = "accounts/_settings.html" if request.htmx else "accounts/preferences.html"
    context = {"form": form, "locked": locked, "refused": refused}
    if refused:
        status = HTTPStatus.UNPROCESSABLE_ENTITY
        return render(request, "accounts/_preferences.html", context, status=status)
    return render(request, template, context)


@require_POST
def choose_language(request: Request) -> HttpResponse:
    form = LanguageForm(request.POST)
    if form.is_valid():
        save_language(request, form.cleaned_data["language"])
    else:
        messages.error(request, _("That choice couldn’t be read, so nothing was changed."))
    return _back(request, or_else="home")


def _back(request: Request, *, or_else: str) -> HttpResponse:
    back = request.POST.get("next", "")
    is_ours = url_has_allowed_host_and_scheme(back, {request.get_host()}, request.is_secure())
    return HttpResponseRedirect(back if is_ours else reverse(or_else))
