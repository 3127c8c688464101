"""Saving rules under a name, and making them a room's usual game."""

from collections.abc import Iterable
from uuid import UUID

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from game.engine import Rules
from game.models import Member, RuleSet
from game.names import MAX_TITLE_LENGTH, name_key
from game.players import Player
from game.services.errors import Refused
from game.services.rooms.members import host_transaction

MOST_SAVED = 20


@transaction.atomic
def save_rules(*, player: Player, name: str, rules: Rules) -> RuleSet:
    """Saving the same again finds the first."""
    own = list(RuleSet.objects.of(player))
    namesakes = [one for one in own if name_key(one.name) == name_key(name)]
    if same := next((one for one in namesakes if one.rules == rules), None):
        return same
    if namesakes:
        taken = _("You already have other rules called “%(name)s”. Choose another name.")
        raise Refused(taken % {"name": namesakes[0].name})
    if len(own) >= MOST_SAVED:
        full = _("You can keep %(limit)d sets of rules. Delete one to save another.")
        raise Refused(full % {"limit": MOST_SAVED})
    return RuleSet.objects.create(
        user_id=player.user_id, guest=player.guest, name=name, settings=rules.as_dict()
    )


def copy_rules(*, player: Player, rule_set: RuleSet) -> RuleSet:
    others = [one for one in RuleSet.objects.of(player) if one.rules != rule_set.rules]
    return save_rules(player=player, name=_free_name(rule_set.name, others), rules=rule_set.rules)


def _free_name(name: str, others: Iterable[RuleSet]) -> str:
    """For when nobody is asked for a name: “Ours”, or else “Ours 2”."""
    taken, free, number = {name_key(one.name) for one in others}, name, 1
    while name_key(free) in taken:
        number += 1
        free = f"{name[: MAX_TITLE_LENGTH - len(str(number)) - 1]} {number}"
    return free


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


def claim_rule_sets(*, guest: str, player: Player) -> None:
    """A set that the player already has stays the guest's, so that its link still opens."""
    for one in RuleSet.objects.of(Player(guest=guest)):
        own = list(RuleSet.objects.of(player).exclude(id=one.id))
        name = _free_name(one.name, [other for other in own if other.rules != one.rules])
        if not any(name_key(other.name) == name_key(name) for other in own):
            RuleSet.objects.filter(id=one.id).update(
                user=player.user_id, guest=player.guest, name=name
            )
