"""Who is in a room just now. A page's polls keep its visitor there, and silence lets them go."""

from datetime import timedelta
from uuid import UUID

from django.db.models import Q
from django.utils import timezone

from game.models import LOBBY_ID, Member, Room, Status
from game.models.heartbeats import CLOCK_SKEW
from game.players import Player
from game.services.rooms.transactions import tell_the_room

# A held poll comes back within 25 s.
STAY = timedelta(seconds=45)
# A browser that waits for an opponent says so every few seconds, so nobody is paired with a ghost.
BRIEF_STAY = timedelta(seconds=10)
# A closed page's last poll can arrive after its goodbye, and must not bring its visitor back.
_POLL_ON_ITS_WAY = timedelta(seconds=5)
LOBBY_POLLS_A_SECOND = 10
# Someone who comes back within this time is told what became of their table in the lobby.
NEWS_KEPT = timedelta(days=1)
# Plain polls come every second, and most of them need write nothing.
_WORTH_WRITING = timedelta(seconds=15)


def lobby() -> Room:
    return Room.objects.get_or_create(id=LOBBY_ID)[0]


def enter_lobby(*, player: Player) -> None:
    # Lapsed, so that marking them present tells the lobby.
    lapsed = {"present_until": timezone.now()}
    Member.objects.get_or_create(lapsed, room=lobby(), user_id=player.user_id, guest=player.guest)


def pause_among(people: int) -> timedelta:
    """Between a lobby page's polls, so that a crowd asks no more of the server than a few do."""
    return timedelta(seconds=people // LOBBY_POLLS_A_SECOND)


def mark_present(
    *, room_id: UUID, player: Player, stay: timedelta = STAY, by_poll: bool = False
) -> None:
    """For someone who is not a member, this does nothing."""
    now = timezone.now()
    member = Member.objects.of(player).current().filter(room=room_id)
    if by_poll:
        just_now = (now - _POLL_ON_ITS_WAY, now + CLOCK_SKEW)
        member = member.exclude(present_until=None, seen_at__range=just_now)
    for found in member.only("present_until", "seen_at"):
        until = found.present_until if found.is_present else None
        if until is None or stay == BRIEF_STAY or until < now + stay - _WORTH_WRITING:
            member.update(present_until=now + stay, seen_at=now)
        if until is None:
            tell_the_room(room_id)


def mark_gone(*, room_id: UUID, player: Player) -> None:
    member = Member.objects.of(player).present().filter(room=room_id)
    if member.update(present_until=None, seen_at=timezone.now()):
        tell_the_room(room_id)


def notice_absences(*, room_id: UUID) -> None:
    """Time passing changes no version, so the next poll does that for those who fell silent."""
    now = timezone.now()
    has_lapsed = Q(present_until__lte=now) | Q(seen_at__gt=now + CLOCK_SKEW)
    silent = Member.objects.filter(has_lapsed, room=room_id, present_until__isnull=False)
    if not (silent.exists() and silent.update(present_until=None)):
        return
    if room_id == LOBBY_ID:
        left = Member.objects.filter(room=room_id, present_until=None, seen_at__lt=now - STAY)
        has_news = Q(table__isnull=False, seen_at__gt=now - NEWS_KEPT)
        left.exclude(table__status=Status.WAITING).exclude(has_news).delete()
    tell_the_room(room_id)
