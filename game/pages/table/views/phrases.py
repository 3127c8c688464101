from http import HTTPStatus

from django.http import HttpResponse
from django.shortcuts import redirect, render

from game.match_state import MatchState
from game.models import Phrase, Seat
from game.pages.table.forms import PhraseForm
from game.services.errors import Refused
from game.services.matches.phrases import may_speak, say_phrase
from game.web.access import seated
from game.web.forms import first_error, page_with_a_form
from game.web.rate_limits import PHRASES, limited
from game.web.visitors import Request


@page_with_a_form
@seated
@limited(PHRASES)
def say(request: Request, state: MatchState, seat: Seat) -> HttpResponse:
    if request.method != "POST":
        context = {"match": state.match, "phrases": Phrase.choices if may_speak(state) else ()}
        return render(request, "table/_say.html" if request.htmx else "table/say.html", context)
    form = PhraseForm(request.POST)
    if not form.is_valid():
        raise Refused(first_error(form))
    say_phrase(state=state, seat=seat, phrase=form.cleaned_data["phrase"])
    # The table's own poll brings it.
    return HttpResponse(status=HTTPStatus.NO_CONTENT) if request.htmx else redirect(state.match)
