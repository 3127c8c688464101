"""Saving rules under a name, and making them a room's usual game."""

from typing import Any
from uuid import UUID

from django.utils import timezone
from django.utils.translation import gettext as _

from game.engine import Rules
from game.models import Member, RuleSet
from game.players import Player
from game.services.errors import Refused
from game.services.rooms.members import host_transaction

MOST_SAVED = 20


def save_rules(*, player: Player, name: str, rules: Rules) -> RuleSet:
    """Saving the same again finds the first."""
    own, settings = RuleSet.objects.of(player), rules.as_dict()
    if same := own.filter(name=name, settings=settings).first():
        return same
    if own.count() >= MOST_SAVED:
        full = _("You can keep %(limit)d sets of rules. Delete one to save another.")
        raise Refused(full % {"limit": MOST_SAVED})
    return RuleSet.objects.create(
        user_id=player.user_id, guest=player.guest, name=name, settings=settings
    )


def delete_rules(*, player: Player, rule_set_id: UUID) -> None:
    RuleSet.objects.of(player).filter(id=rule_set_id).delete()


def note_use(*, rule_set: RuleSet) -> None:
    """So that `clear_guests` keeps a set that is still being played by."""
    RuleSet.objects.filter(id=rule_set.id).update(used_at=timezone.now())


def make_usual(*, host: Member, rule_set: RuleSet) -> None:
    with host_transaction(host) as room:
        room.usual_name, room.usual_settings = rule_set.name, rule_set.settings
        room.settings = rule_set.settings
        room.save(update_fields=["usual_name", "usual_settings", "settings"])


def claim_rule_sets(*, guest: str, user_id: int) -> None:
    RuleSet.objects.of(Player(guest=guest)).update(user=user_id, guest="")


def rule_set_data(*, user_id: int) -> list[dict[str, Any]]:
    saved = RuleSet.objects.filter(user=user_id).order_by("name")
    return [dict(row) for row in saved.values("id", "name", "settings", "used_at")]
