"""A saved set of rules, for its owner and for anyone with its link."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from game.games import game_names, game_of
from game.models import Member, RuleSet
from game.pages.setup.new_match.rules import described
from game.services.errors import Gone, Refused
from game.services.rooms import rule_sets
from game.web.forms import page_with_a_form
from game.web.rate_limits import SAVED_RULES, limited
from game.web.visitors import Request


def rule_set_or_refuse(rule_set_id: UUID) -> RuleSet:
    if found := RuleSet.objects.filter(id=rule_set_id).first():
        return found
    raise Gone(_("There are no saved rules at this link. They may have been deleted."))


@require_safe
@never_cache
def show(request: Request, rule_set_id: UUID) -> HttpResponse:
    found, player = rule_set_or_refuse(rule_set_id), request.visitor.player
    hosted = Member.objects.of(player).filter(is_host=True, room__closed_at=None)
    context = {
        "rule_set": found,
        "game": game_names()[game_of(found.rules)],
        "changes": described(found.rules),
        "is_own": RuleSet.objects.of(player).filter(id=found.id).exists(),
        "hosted": hosted.select_related("room"),
    }
    return render(request, "setup/rule_set.html", context)


@require_POST
@limited(SAVED_RULES)
def copy(request: Request, rule_set_id: UUID) -> HttpResponse:
    found, player = rule_set_or_refuse(rule_set_id), request.visitor.player
    return redirect(rule_sets.copy_rules(player=player, rule_set=found))


@page_with_a_form
@never_cache
def delete(request: Request, rule_set_id: UUID) -> HttpResponse:
    if request.method != "POST":
        found = rule_set_or_refuse(rule_set_id)
        if not RuleSet.objects.of(request.visitor.player).filter(id=found.id).exists():
            return redirect(found)
        return render(request, "setup/delete_rule_set.html", {"rule_set": found})
    rule_sets.delete_rules(player=request.visitor.player, rule_set_id=rule_set_id)
    return redirect("new-match")


@require_POST
def make_usual(request: Request, rule_set_id: UUID, room_id: UUID) -> HttpResponse:
    found = rule_set_or_refuse(rule_set_id)
    host = Member.objects.of(request.visitor.player).filter(room=room_id, is_host=True).first()
    if host is None:
        raise Refused(_("Only the room’s host can do that."))
    rule_sets.make_usual(host=host, rule_set=found)
    messages.success(request, _("These rules are now the room’s usual game."))
    return redirect("room-by-id", room_id)
