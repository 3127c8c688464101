import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Group
from django.test import Client

from accounts.models import LedgerLine, User
from game.models import Match
from tests.admin.staff import staff_with, url
from tests.pages import Page, visit
from tests.users import make_user, sign_in, signed_in


def act(client, action, *users):
    data = {"action": action, "_selected_action": [user.pk for user in users]}
    return Page(client.post(url("accounts_user_changelist"), data, follow=True))


def test_a_suspended_account_is_shut_out_until_it_is_reinstated(user):
    moderator, session = staff_with("change_user"), signed_in(user)
    act(moderator, "suspend", user)
    newcomer = Client()
    sign_in(newcomer)
    for client in (session, newcomer):
        assert client.get("/accounts/profile/").status_code == 302

    act(moderator, "reinstate", user)
    sign_in(newcomer)
    assert newcomer.get("/accounts/profile/").status_code == 200
    assert LogEntry.objects.filter(object_id=user.pk).count() == 2


def test_a_cleared_name_leaves_the_users_matches(user, completed):
    act(staff_with("change_user"), "clear_names", user)
    assert completed.seats.get(number=0).name == f"Player {user.pk}"


def test_looking_at_accounts_does_not_allow_acting_on_them(user):
    act(staff_with("view_user"), "suspend", user)
    assert User.objects.get(pk=user.pk).is_active


def test_a_moderator_cannot_touch_staff_nor_anyone_themselves(root):
    superuser = User.objects.get()
    for client in (staff_with("change_user"), root):
        assert "Only a superuser" in act(client, "suspend", superuser).text
    assert User.objects.get(pk=superuser.pk).is_active


def test_only_a_superuser_grants_privileges_and_nobody_renames(root, user):
    group = Group.objects.create(name="Moderators")
    moderator = staff_with("change_user", "change_group")
    address = url("accounts_user_change", user.pk)
    data = {"is_staff": "on", "groups": group.pk, "username": "eve", "email": "eve@example.org"}
    assert moderator.post(address, data).status_code == 403
    assert moderator.post(url("auth_group_change", group.pk), {"name": "x"}).status_code == 403

    root.post(address, data)
    user.refresh_from_db()
    assert (user.is_staff, user.groups.get()) == (True, group)
    assert (user.username, user.email, user.is_active) == ("ada", "", True)


def test_deleting_an_account_goes_through_the_service(user, completed):
    client = staff_with("view_user", "delete_user")
    client.post(url("accounts_user_delete", user.pk), {"post": "yes"})
    assert not User.objects.filter(pk=user.pk).exists()
    assert not Match.objects.exists()
    assert LedgerLine.objects.get().user is None


def test_staff_accounts_are_not_deleted_and_nor_are_accounts_in_bulk(root, user):
    colleague = make_user("bob", is_staff=True)
    assert root.post(url("accounts_user_delete", colleague.pk), {"post": "yes"}).status_code == 403
    data = {"action": "delete_selected", "_selected_action": user.pk, "post": "yes"}
    root.post(url("accounts_user_changelist"), data)
    assert User.objects.count() == 3


def test_a_correction_is_a_new_line_with_a_reason_and_its_author(user):
    client = staff_with("add_ledgerline", "view_ledgerline")
    form = visit(client, f"{url('accounts_ledgerline_add')}?user={user.pk}")
    typed = {"amount": -5, "reason": "<b>Paid twice", "kind": "award", "author": user.pk}
    client.post(form.path, {"user": user.pk, **typed})

    line = LedgerLine.objects.get()
    assert (line.kind, line.reason, line.author.is_staff) == ("correction", "<b>Paid twice", True)
    assert user.balance == -5
    assert LogEntry.objects.get().object_id == str(line.pk)
    assert "<b>Paid twice" in visit(client, url("accounts_ledgerline_change", line.pk)).text


@pytest.mark.parametrize("wrong", [{"reason": " "}, {"amount": 0}, {"amount": 2**62}, {"user": ""}])
def test_a_correction_needs_an_owner_a_sane_amount_and_a_reason(root, user, wrong):
    data = {"user": user.pk, "amount": 5, "reason": "A gift"} | wrong
    response = root.post(url("accounts_ledgerline_add"), data)
    assert list(response.context["adminform"].form.errors) == list(wrong)
    assert not LedgerLine.objects.exists()
