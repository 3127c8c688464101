from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from accounts.forms import PreferencesForm
from accounts.preferences import locked_for, preferences_of, save_preferences
from game.web.visitors import Request


@never_cache
def preferences(request: Request) -> HttpResponse:
    locked = locked_for(request.user)
    form = PreferencesForm(request.POST or None, initial=preferences_of(request), locked=locked)
    if not form.is_valid():
        template = "accounts/_preferences.html" if request.htmx else "accounts/preferences.html"
        return render(request, template, {"form": form, "locked": locked})

    if request.htmx:
        response = HttpResponse(status=204, headers={"HX-Trigger": "preferences:saved"})
    else:
        messages.success(request, "Your settings are saved.")
        response = redirect("preferences")
    save_preferences(request, response, form.cleaned_data)
    return response
