import pytest
from django.contrib.admin.models import LogEntry
from django.test import Client

from accounts.models import LedgerLine
from game.models import Match
from tests.admin.staff import match_url, move_url, staff_with, url
from tests.matches import guest_of, start
from tests.users import make_user, player_of, signed_in


@pytest.fixture
def pages(completed, live, user):
    line = user.ledger.get()
    return [
        url("game_match_changelist"),
        *(match_url(match) for match in (completed, live)),
        *(move_url(match, 1, 2) for match in (completed, live)),
        url("game_match_history", live.id),
        url("game_match_close", live.id),
        url("accounts_user_changelist"),
        *(url(f"accounts_user_{view}", user.pk) for view in ("change", "history", "delete")),
        url("accounts_ledgerline_changelist"),
        url("accounts_ledgerline_add"),
        url("accounts_ledgerline_change", line.pk),
        url("auth_group_changelist"),
        url("auth_group_add"),
    ]


def test_owners_other_users_and_guests_are_sent_to_sign_in(pages, live, user):
    guest = Client()
    own = start(guest_of(guest)), start(player_of(user))
    addresses = [*pages, url("index"), url("game_match_clear_name", live.id, 0)]
    addresses += [move_url(match, 1, 0) for match in own]
    for client in (signed_in(user), signed_in(make_user("bob")), guest):
        for address in addresses:
            for response in (client.get(address), client.post(address)):
                assert response.status_code == 302, address
                assert response.url.startswith(url("login"))
    assert not Match.objects.filter(status="abandoned").exists()
    assert not LogEntry.objects.exists()


def test_staff_with_no_permissions_are_refused(pages, live):
    client = staff_with()
    for address in pages:
        assert client.get(address).status_code == 403, address
    for address in [*pages, url("game_match_clear_name", live.id, 0)]:
        assert client.post(address).status_code == 403, address


def test_a_superuser_opens_every_page_and_none_has_inline_code_or_a_secret(pages, root, live):
    for address in [url("index"), *pages]:
        response = root.get(address)
        assert response.status_code == 200, address
        for unwanted in (" style=", "<style", "<script>", live.secret):
            assert unwanted not in response.text, address
    assert not LogEntry.objects.exists()


def test_not_even_a_superuser_edits_or_deletes_a_match_or_a_ledger_line(root, completed):
    line = LedgerLine.objects.get()
    for model, pk in (("game_match", completed.id), ("accounts_ledgerline", line.pk)):
        for view in ("change", "delete"):
            response = root.post(url(f"{model}_{view}", pk), {"post": "yes", "amount": 5})
            assert response.status_code == 403
        selection = {"action": "delete_selected", "_selected_action": pk, "post": "yes"}
        root.post(url(f"{model}_changelist"), selection)
    assert root.post(url("game_match_add")).status_code == 403
    assert Match.objects.get().version == completed.version
    assert LedgerLine.objects.get().amount == line.amount


@pytest.mark.parametrize(
    ("model", "lookup"),
    [
        ("game_match", "secret__startswith"),
        ("game_match", "rounds__deck__startswith"),
        ("accounts_ledgerline", "match__secret__startswith"),
        ("accounts_user", "password__startswith"),
    ],
)
def test_a_list_cannot_be_filtered_to_spell_out_a_secret(root, model, lookup):
    assert root.get(url(f"{model}_changelist"), {lookup: "a"}).status_code == 400
