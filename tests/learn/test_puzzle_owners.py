"""A player's puzzles follow them into an account, and go when they do."""

from datetime import timedelta

from django.core.management import call_command
from django.test import Client
from django.utils import timezone

from game.models import Mistake, PuzzleAttempt
from game.services.learning.puzzles import claim_puzzles
from tests.admin.staff import staff_with, url
from tests.conftest import DEAL
from tests.learn.puzzles import (
    EASY,
    PUZZLE,
    make,
    mistake_in,
    mistakes_due,
    solve,
    solved_by,
    url_of,
)
from tests.matches import guest_of, start
from tests.pages import visit
from tests.users import download, player_of, sign_in, signed_in


def begin(client, puzzle):
    make(client, visit(client, url_of(puzzle)), puzzle.line[0])


def test_a_guests_progress_is_merged_into_an_account(client, match, user):
    account, stranger = signed_in(user), Client()
    begin(account, EASY[0])
    solve(account, EASY[1])
    solve(stranger, EASY[3])
    solve(client, EASY[0])
    begin(client, EASY[1])
    solve(client, EASY[2])
    mistake_in(match)

    sign_in(client)
    for guest in (guest_of(client).guest, ""):
        claim_puzzles(guest=guest, player=user.player)

    players = [player_of(user), guest_of(client), guest_of(stranger)]
    assert [(solved_by(one), mistakes_due(one)) for one in players] == [(3, 1), (0, 0), (1, 0)]
    assert PuzzleAttempt.objects.at(EASY[1].id, player_of(user)).moves == [EASY[1].line[0]]


def test_the_data_is_the_users_own_and_plain_json(client, user):
    solve(client, EASY[1])
    solve(signed_in(user))
    match = start(player_of(user), deal=DEAL)
    mistake_in(match)
    data = download(signed_in(user))["puzzles"]
    (attempt,), (mistake,) = data["attempts"], data["mistakes"]
    assert (attempt["puzzle"], attempt["moves"]) == (PUZZLE.id, PUZZLE.as_dict()["line"])
    assert (mistake["match"], mistake["solved_at"]) == (str(match.id), None)


def test_only_a_guest_who_has_been_away_is_cleared(client, user, capsys):
    gone = Client()
    for one in (gone, client, signed_in(user)):
        begin(one, PUZZLE)
    PuzzleAttempt.objects.update(updated_at=timezone.now() - timedelta(days=31))
    begin(client, EASY[1])

    call_command("clear_guests", "--days=30", "--dry-run")
    assert "Guests' puzzle attempts to delete: 1." in capsys.readouterr().out
    call_command("clear_guests", "--days=30")
    assert PuzzleAttempt.objects.count() == 3
    assert not PuzzleAttempt.objects.of(guest_of(gone)).exists()


def test_staff_read_the_rows_and_delete_them_only_with_their_account(user):
    begin(signed_in(user), PUZZLE)
    mistake_in(start(player_of(user), deal=DEAL))
    staff = staff_with("view_puzzleattempt", "view_mistake", "view_user", "delete_user")
    for model in (PuzzleAttempt, Mistake):
        name, pk = f"game_{model._meta.model_name}", model.objects.get().pk
        assert ">ada<" in staff.get(url(f"{name}_changelist"), {"q": "ad"}).text
        assert ">ada<" in staff.get(url(f"{name}_change", pk)).text
        assert staff.post(url(f"{name}_delete", pk), {"post": "yes"}).status_code == 403

    assert staff.post(url("accounts_user_delete", user.pk), {"post": "yes"}).status_code == 302
    assert (PuzzleAttempt.objects.count(), Mistake.objects.count()) == (0, 0)
