"""Everything stored about a user, as JSON."""

import json
import time
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from typing import Any

from allauth.account.models import EmailAddress
from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import F
from django.forms.models import model_to_dict
from django.utils import translation

from accounts.models import RatingChange, User
from game.engine import BadRules, write_move
from game.lessons import finished_in, lessons
from game.lessons.ideas import TABLE_SLUGS
from game.models import Block, Match, Member, Mistake, Move, PuzzleAttempt, RuleSet, Seat
from game.records import record_of

_dumps = partial(json.dumps, cls=DjangoJSONEncoder, ensure_ascii=False)
# The password's hash stays here, and the rest are given under plainer names.
_USER_FIELDS_LEFT_OUT = ["password", "date_joined", "last_login", "groups", "user_permissions"]
_MOVE_FIELDS = ["ply", "seat", "notation", "by_stand_in", "played_at"]
_BATCH = 20


def export_of(user: User) -> Iterator[str]:
    """One JSON object, a match at a time, since a long history is too large to hold."""
    parts = {
        "account": _account(user),
        "ledger": _ledger(user),
        "ratings": _ratings(user),
        "puzzles": {"attempts": _attempts(user), "mistakes": _mistakes(user)},
        "rule_sets": _rule_sets(user),
        "rooms": _rooms(user),
        "alerts": _alerts(user),
        "challenges": _challenges(user),
        "blocks": _blocks(user),
    }
    members = "".join(f'"{name}": {_dumps(part)},\n' for name, part in parts.items())
    yield f'{{{members}"matches": ['
    began = time.thread_time()
    for index, (seat, moves) in enumerate(_seats_with_moves(user)):
        yield f"{',' if index else ''}\n{_dumps(_match(seat, moves))}"
        # A worker runs one thread of Python at a time, so leave half of that time to play.
        time.sleep(time.thread_time() - began)
        began = time.thread_time()
    yield "\n]}\n"


def _seats_with_moves(user: User) -> Iterator[tuple[Seat, list[dict[str, Any]]]]:
    ids = list(user.seats.order_by("match__created_at").values_list("id", flat=True))
    for start in range(0, len(ids), _BATCH):
        batch = ids[start : start + _BATCH]
        seats = user.seats.for_listing().select_related("review").in_bulk(batch)
        moves = _moves_by_seat(batch)
        yield from ((seats[id_], moves[id_]) for id_ in batch if id_ in seats)


def _moves_by_seat(seat_ids: list[int]) -> dict[int, list[dict[str, Any]]]:
    """The moves of each seat's match."""
    rows = Move.objects.filter(match__seats__in=seat_ids).values("match__seats", *_MOVE_FIELDS)
    moves = defaultdict(list)
    for row in rows:
        moves[row.pop("match__seats")].append(row)
    return moves


def _account(user: User) -> dict[str, Any]:
    progress = {done.lesson for done in user.lessons_done.all()}
    addresses = EmailAddress.objects.filter(user=user).values("email", "primary", "verified")
    return {
        **model_to_dict(user, exclude=_USER_FIELDS_LEFT_OUT),
        "email_addresses": list(addresses),
        "joined": user.date_joined,
        "last_sign_in": user.last_login,
        "groups": [group.name for group in user.groups.all()],
        "permissions": [permission.codename for permission in user.user_permissions.all()],
        "lessons": sorted(finished_in(progress)),
        "lesson_steps": sorted(progress - lessons().keys() - TABLE_SLUGS),
        "notes_seen": sorted(progress & TABLE_SLUGS),
        "balance": user.balance,
        "changes_by_staff": _log(
            content_type=ContentType.objects.get_for_model(user), object_id=str(user.pk)
        ),
        "actions_as_staff": _log(user=user),
    }


def _ledger(user: User) -> list[dict[str, Any]]:
    fields = ["kind", "amount", "code", "facts", "match"]
    with translation.override(None):
        return [
            model_to_dict(line, fields)
            | {"reason": line.explanation, "created_at": line.created_at}
            for line in user.ledger.order_by("id").iterator()
        ]


def _ratings(user: User) -> list[dict[str, Any]]:
    """An opponent is named by the match, and not by their account."""
    left_out = {"id", "user", "opponent"}
    fields = [field.name for field in RatingChange._meta.fields if field.name not in left_out]
    return list(user.rating_changes.order_by("number").values(*fields))


def _attempts(user: User) -> list[dict[str, Any]]:
    return [
        model_to_dict(attempt, ["puzzle", "restarts", "is_helped", "solved_at"])
        | {"moves": list(map(write_move, attempt.moves)), "updated_at": attempt.updated_at}
        for attempt in PuzzleAttempt.objects.filter(user=user).order_by("id")
    ]


def _mistakes(user: User) -> list[Any]:
    mistakes = Mistake.objects.filter(user=user).order_by("id")
    fields = ["ply", "misses", "due_on", "solved_at"]
    return list(mistakes.values(*fields, match=F("review__seat__match")))


def _rule_sets(user: User) -> list[Any]:
    saved = RuleSet.objects.filter(user=user).order_by("name")
    return list(saved.values("id", "name", "settings", "used_at"))


def _rooms(user: User) -> list[dict[str, Any]]:
    """Without naming any other member."""
    members = Member.objects.filter(user=user).in_rooms().select_related("room")
    return [
        {
            "id": member.room_id,
            "name": member.room.name,
            "code": None if member.is_removed else member.room.code,
            "is_host": member.is_host,
            "is_removed": member.is_removed,
            "joined": member.joined_at,
            "last_seen": member.seen_at,
        }
        for member in members.order_by("joined_at")
    ]


def _alerts(user: User) -> list[dict[str, Any]]:
    """Without a browser's keys, which are credentials as the password is."""
    return [
        {"by": "email" if subscription.is_mail else "push", "asked_at": subscription.asked_at}
        | model_to_dict(subscription, ["endpoint", "language", "origin"])
        for subscription in user.subscriptions.order_by("id")
    ]


def _challenges(user: User) -> dict[str, list[Any]]:
    """The other player is named as they are at a table, and not by their account."""
    sent, received = (
        hosts.select_related("match__challenged").order_by("id")
        for hosts in (user.seats.challenging(), Seat.objects.challenging(user.player))
    )
    return {
        "sent": [_challenge(host, host.match.challenged) for host in sent],
        "received": [_challenge(host, host) for host in received],
    }


def _challenge(host: Seat, other: Seat | None) -> dict[str, Any]:
    match = host.match
    if host.opposition:
        outcome = "accepted"
    elif match.is_over:
        outcome = "declined" if match.is_declined else "withdrawn"
    else:
        outcome = "waiting"
    name = other.name if other else ""
    return {"match": match.id, "player": name, "created_at": match.created_at, "outcome": outcome}


def _blocks(user: User) -> list[Any]:
    blocks = Block.objects.by(user.player).order_by("id")
    return list(blocks.values("created_at", player=F("blocked__name"), match=F("blocked__match")))


def _log(**filters: Any) -> list[dict[str, Any]]:
    """What was done and when, without naming anyone else."""
    return [
        {
            "time": entry.action_time,
            "action": entry.get_action_flag_display(),
            "message": entry.get_change_message(),
        }
        for entry in LogEntry.objects.filter(**filters).order_by("id")
    ]


def _match(seat: Seat, moves: list[dict[str, Any]]) -> dict[str, Any]:
    match = seat.match
    return {
        "id": match.id,
        "started": match.created_at,
        "ended": match.ended_at,
        # This skips the secret, as it does any field that is not editable.
        **model_to_dict(match, exclude=["settings", "challenged", "created_at", "ended_at"]),
        "seat": seat.number,
        "day_began": seat.day_began_at,
        **model_to_dict(seat, exclude=["id", "match", "number", "user", "guest", "level"]),
        "moves": moves,
        "review": _review(seat),
        "record": _record(match, [move["notation"] for move in moves]),
    }


def _review(seat: Seat) -> list[dict[str, Any]] | None:
    """Another seat's grades name cards from its hand, so they stay back as long as the deck."""
    if not hasattr(seat, "review"):
        return None
    is_revealed = seat.match.is_revealed
    return [entry for entry in seat.review.entries if is_revealed or entry["seat"] == seat.number]


def _record(match: Match, notations: list[str]) -> dict[str, Any] | None:
    """A match whose settings are damaged has none, and the rest is still downloaded."""
    try:
        return record_of(match, notations)
    except BadRules:
        return None
