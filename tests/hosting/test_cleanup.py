from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.core.management import CommandError, call_command
from django.utils import timezone

from game.models import Match, Member, PuzzleAttempt, Room, RuleSet, SpentTicket
from game.services import cleanup
from tests.matches import guest_with, let_pass, share, start
from tests.users import player_of


def test_only_old_guest_matches_and_expired_sessions_go(user, monkeypatch, capsys):
    monkeypatch.setattr(cleanup, "BATCH", 2)
    guest, account = guest_with("token"), player_of(user)
    own, shared, offered = start(account), share(guest, account), share(guest)
    Match.objects.filter(id=shared.id).update(rematch=offered)
    for match in [own, shared, offered, *(start(guest) for _ in range(3))]:
        let_pass(match, days=31)
    recent = start(guest_with("another"))
    let_pass(recent, days=29)
    for days in (-1, 1):
        Session.objects.create(pk=str(days), expire_date=timezone.now() + timedelta(days))

    call_command("clear_guests", "--days=30", "--dry-run")
    assert "Guest matches to delete: 3. Sessions to delete: 1.\n" in capsys.readouterr().out
    call_command("clear_guests", "--days=30")
    assert "Guest matches deleted: 3. Sessions deleted: 1.\n" in capsys.readouterr().out

    assert set(Match.objects.all()) == {own, shared, offered, recent}
    assert Session.objects.get().pk == "1"
    assert SpentTicket.objects.count() == 7


@pytest.mark.parametrize("lately", [Match, PuzzleAttempt, Member, RuleSet, None])
def test_a_guest_who_still_comes_keeps_everything(db, lately):
    guest, gone, then = guest_with("token"), guest_with("gone"), timezone.now() - timedelta(400)
    shared, offered, _others = share(gone, guest), share(gone), start(gone)
    Match.objects.filter(id=shared.id).update(rematch=offered)
    Match.objects.update(updated_at=then)
    rows = {Match: start(guest)}
    let_pass(rows[Match], days=400)
    own = {"guest": guest.guest}
    rows[PuzzleAttempt] = PuzzleAttempt.objects.create(puzzle="a", updated_at=then, **own)
    rows[Member] = Member.objects.create(room=Room.objects.create(code="A"), seen_at=then, **own)
    rows[RuleSet] = RuleSet.objects.create(settings={}, used_at=then, **own)
    if lately:
        field = {Member: "seen_at", RuleSet: "used_at"}.get(lately, "updated_at")
        lately.objects.filter(pk=rows[lately].pk).update(**{field: timezone.now()})

    call_command("clear_guests")
    assert [model.objects.count() for model in rows] == ([3, 1, 1, 1] if lately else [0] * 4)


def test_todays_matches_cannot_be_cleared():
    with pytest.raises(CommandError, match="--days"):
        call_command("clear_guests", "--days=0")
