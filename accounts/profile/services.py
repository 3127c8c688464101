"""Changes to an account that reach into its matches."""

from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db import transaction

from accounts.models import User
from game.models import Seat, Status
from game.services.challenges import forget_friends
from game.services.matches.owners import (
    delete_solo_matches,
    lock_matches_of,
    release_seats,
    rename_seats,
)
from game.services.rooms.members import leave_rooms


def clear_name(*, user: User) -> None:
    user.is_name_cleared = True
    # The account comes first, so that a match started meanwhile has the new name.
    User.objects.filter(pk=user.pk).update(is_name_cleared=True)
    rename_seats(seats=user.seats.all(), name=user.get_short_name())


def delete_account(*, user: User) -> None:
    """After a crash the account is still there, to be deleted again."""
    leave_rooms(members=user.memberships.all())
    forget_friends(player=user.player)
    delete_solo_matches(user_id=user.pk)
    with transaction.atomic():
        lock_matches_of(user_id=user.pk)
        _lock_with_rated_opponents(user)
        release_seats(user_id=user.pk)
        _take_name_from_admin_log(user)
        user.delete()


def _take_name_from_admin_log(user: User) -> None:
    about = LogEntry.objects.filter(content_type=ContentType.objects.get_for_model(user))
    about.filter(object_id=str(user.pk)).update(object_repr=f"Deleted account {user.pk}")


def _lock_with_rated_opponents(user: User) -> None:
    """The user's going ends their rated matches one by one, but users must be locked by id."""
    live = user.seats.filter(match__is_rated=True, match__status=Status.LIVE)
    seated = Seat.objects.filter(match__in=live.values("match"), user__isnull=False)
    for pk in sorted({user.pk, *seated.values_list("user", flat=True)}):
        # Nothing more can come to refer to a user whose key is locked, so no seat is missed.
        list(User.objects.select_for_update(no_key=pk != user.pk).filter(pk=pk))
