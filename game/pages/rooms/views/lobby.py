from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache

from game.pages.rooms.access import attend, lobby_or_404
from game.pages.rooms.forms import PairingForm
from game.pages.rooms.presenters.lobby import Lobby
from game.pages.setup.forms import last_name_of
from game.services.rooms.lobby import check_lobby_is_open, find_opponent
from game.web.forms import page_with_a_form, posted, render_form
from game.web.rate_limits import NEW_MATCHES, limited
from game.web.visitors import Request


@page_with_a_form
@never_cache
@limited(NEW_MATCHES)
def lobby(request: Request) -> HttpResponse:
    room, player = lobby_or_404(), request.visitor.player
    check_lobby_is_open(room)
    form = PairingForm(posted(request), player=player, initial={"name": last_name_of(player)})
    if form.is_valid():
        return redirect(
            find_opponent(entry=form.entry(player), is_rated=form.cleaned_data["rated"])
        )
    attend(request, room)
    return render_form(request, "rooms/lobby.html", form, lobby=Lobby(room, player))
