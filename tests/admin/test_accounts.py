import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Group
from django.test import Client

from accounts.models import LedgerLine, RatingChange, User
from game.engine import Rules
from game.models import Match
from game.services.rooms.presence import lobby
from game.services.rooms.rule_sets import save_rules
from tests.accounts.ratings import leave, rated
from tests.admin.staff import match_url, staff_with, url
from tests.pages import Page, visit
from tests.races import at_once
from tests.users import PASSWORD, make_user, player_of, sign_in, signed_in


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


@pytest.mark.parametrize("kept", [{}, {"is_staff": "on"}, {"is_superuser": "on"}])
def test_the_last_superuser_steps_down_only_once_there_is_another(root, kept):
    address = url("accounts_user_change", User.objects.get().pk)
    make_user("suspended", is_staff=True, is_superuser=True, is_active=False)
    make_user("not staff", is_superuser=True)
    assert "root is the last" in Page(root.post(address, kept)).text
    assert "staff account" in Page(root.post("/accounts/delete/", {"password": PASSWORD})).text
    assert root.get(address).status_code == 200

    make_user("heir", is_staff=True, is_superuser=True)
    assert root.post(address, kept).status_code == 302


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("way", ["suspend", "demote"])
def test_two_superusers_cannot_remove_each_other_at_once(way):
    ada, bea = (make_user(name, is_staff=True, is_superuser=True) for name in ("ada", "bea"))

    def removal(client, other):
        if way == "suspend":
            return lambda: act(client, "suspend", other)
        return lambda: client.post(url("accounts_user_change", other.pk))

    at_once(removal(signed_in(ada), bea), removal(signed_in(bea), ada))
    assert User.objects.filter(is_superuser=True, is_active=True).count() == 1


def test_deleting_an_account_goes_through_the_service(user, completed):
    leave(rated(user))
    save_rules(player=player_of(user), name="Ours", rules=Rules())
    client = staff_with("delete_user")
    assert "Every solo match that ada" in visit(client, url("accounts_user_delete", user.pk)).text
    client.post(url("accounts_user_delete", user.pk), {"post": "yes"})
    assert not User.objects.filter(pk=user.pk).exists()
    assert (Match.objects.count(), RatingChange.objects.count()) == (0, 0)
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


def test_the_log_forgets_the_name_of_a_deleted_account(root, user):
    root.post(url("accounts_user_changelist"), {"action": "suspend", "_selected_action": user.pk})
    root.post(url("accounts_user_delete", user.pk), {"post": "yes"})
    names = LogEntry.objects.values_list("object_repr", flat=True)
    assert list(names) == [f"Deleted account {user.pk}"] * 2


def test_a_correction_shows_the_balance_that_it_will_leave(root, user, completed):
    address, preview = url("accounts_ledgerline_add"), url("accounts_ledgerline_preview")
    before, typed = user.balance, {"user": user.pk, "amount": -50}
    assert f"balance of ada is now {before}." in visit(root, f"{address}?user={user.pk}").text
    for response in (root.get(preview, typed), root.post(address, typed)):
        assert f"ada’s balance from {before} to {before - 50}." in Page(response).text
    assert "Choose a user" in root.get(preview, {"user": "9" * 20}).text
    assert staff_with("view_ledgerline").get(preview, typed).status_code == 403


def test_staff_read_ratings_and_nobody_edits_them(root, user):
    match = leave(rated(user, make_user("bea")))
    listing, change = url("accounts_ratingchange_changelist"), user.rating_changes.get()
    assert f"{listing}?match={match.id}" in visit(root, match_url(match)).values("href")
    assert "1102, provisional" in visit(root, url("accounts_user_change", user.pk)).text
    found = visit(staff_with("view_ratingchange"), f"{listing}?q=ADA").text
    assert ("1200 to 1102" in found, "1200 to 1298" in found) == (True, False)

    assert staff_with("view_user").get(listing).status_code == 403
    for view in ("change", "delete"):
        response = root.post(url(f"accounts_ratingchange_{view}", change.pk), {"post": "yes"})
        assert response.status_code == 403


@pytest.mark.parametrize(
    ("field", "if_so", "if_not"),
    [
        ("is_active", "Status: Active", "Status: Suspended"),
        ("is_name_cleared", "since staff cleared the name", "Shown as: ada"),
        ("is_on_leaderboard", "have asked to be listed", "haven’t asked to be listed"),
    ],
)
def test_a_users_page_says_only_what_is_true_of_them(root, user, field, if_so, if_not):
    for value in (True, False):
        User.objects.filter(pk=user.pk).update(**{field: value})
        text = visit(root, url("accounts_user_change", user.pk)).text
        assert (if_so in text, if_not in text) == (value, not value)
        assert "Unselect this" not in text


@pytest.mark.parametrize(
    "permission",
    [
        "view_user",
        "change_user",
        "view_match",
        "view_ledgerline",
        "add_ledgerline",
        "view_ratingchange",
    ],
)
def test_a_users_page_links_only_to_what_its_reader_may_open(user, permission):
    staff = staff_with("view_user", permission)
    page = visit(staff, url("accounts_user_change", user.pk))
    links = [link for link in page.values("href") if link.startswith("/admin/") and "?" in link]
    assert [staff.get(link).status_code for link in links] == [200] * (permission != "view_user")


@pytest.mark.parametrize("may_open", [True, False])
def test_a_matchs_page_links_to_its_accounts_and_room_for_those_who_may_open_them(
    completed, user, may_open
):
    Match.objects.update(room=(room := lobby()))
    staff = staff_with("view_match", *["view_user", "view_room"] * may_open)
    links = visit(staff, match_url(completed)).values("href")
    assert (url("accounts_user_change", user.pk) in links) == may_open
    assert (url("game_room_change", room.pk) in links) == may_open


@pytest.mark.parametrize("path", ["/you/", "/accounts/manage/"])
def test_only_staff_have_a_link_to_the_admin(user, path):
    assert "/admin/" in visit(staff_with(), path).values("href")
    assert "/admin/" not in visit(signed_in(user), path).values("href")
