"""What a database can't be asked for gets a message or a 404. Each database has its own limits."""

import pytest
from django.contrib.auth.models import Group
from django.contrib.contenttypes.models import ContentType

from accounts.models import LedgerLine, User
from game.admin.validation import MAX_TEXT_LENGTH
from game.models import Match, RuleSet
from tests.admin.staff import staff_with, url
from tests.pages import visit
from tests.rooms.rooms import room_of

HUGE = "9" * 20
LISTS = ["game_match", "accounts_user", "accounts_ledgerline", "auth_group"]


def told(response):
    assert response.status_code == 200
    return " ".join(map(str, response.context["messages"]))


@pytest.mark.parametrize(
    ("model", "lookup", "value"),
    [
        ("game_match", "seats__user", HUGE),
        ("accounts_ledgerline", "user", f"-{HUGE}"),
        ("accounts_ledgerline", "user", [str(2**63), "1"]),
        ("accounts_ledgerline", "user", "ada"),
        ("accounts_ledgerline", "match", "1"),
        ("game_match", "level", "a\0b"),
        ("game_match", "status__exact", "\0"),
        ("game_match", "created_at__gte", "0001-01-01 00:00+14:00"),
        ("accounts_ledgerline", "created_at__lt", "2026-01-01 00:00+23:59"),
        ("game_match", "created_at__lt", "2026-13-45"),
    ],
)
def test_an_unreadable_filter_is_dropped_with_a_message(root, model, lookup, value):
    response = root.get(url(f"{model}_changelist"), {lookup: value}, follow=True)
    assert told(response) == "That filter or page couldn’t be read, so this is the whole list."


@pytest.mark.parametrize(
    ("query", "count"),
    [
        ({"seats__user": 2**63 - 1}, 0),
        ({"created_at__gte": "0001-01-01 00:00+00:00"}, 1),
        ({"created_at__lt": "9999-12-31 23:59+00:00"}, 1),
        ({"q": "0001-01-01"}, 0),
        ({"q": "9999-12-31"}, 0),
        ({"q": HUGE}, 0),
        ({"q": "ﷺ" * MAX_TEXT_LENGTH}, 0),
    ],
)
def test_an_extreme_value_that_fits_is_looked_for(root, live, query, count):
    response = root.get(url("game_match_changelist"), query)
    assert (told(response), response.context["cl"].result_count) == ("", count)


def test_permission_is_checked_before_the_filter(db):
    assert staff_with().get(url("game_match_changelist"), {"level": "\0"}).status_code == 403


def test_groups_have_no_filters(root):
    assert root.get(url("auth_group_changelist"), {"id__in": HUGE}).status_code == 400


@pytest.mark.parametrize("model", LISTS)
@pytest.mark.parametrize(
    ("term", "reason"),
    [("a\0b", "Null characters"), ("ﷺ" * 2000, "at most 1000 characters")],
    ids=["nul", "long"],
)
def test_an_unreadable_search_is_dropped_with_a_message(root, model, term, reason):
    assert reason in told(root.get(url(f"{model}_changelist"), {"q": term}, follow=True))


@pytest.mark.parametrize("model", LISTS)
@pytest.mark.parametrize("pk", [HUGE, "a\0b", "x"])
def test_an_impossible_id_is_not_found(root, model, pk):
    # Where rows can't be deleted wholesale, Django refuses before it looks for one.
    assert root.get(url(f"{model}_delete", pk)).status_code == (302 if "group" in model else 403)
    for view in ("change", "history"):
        response = root.get(url(f"{model}_{view}", pk), follow=True)
        assert response.status_code == 404 or "doesn’t exist" in told(response)


@pytest.mark.parametrize("pk", ["x", "", "\0", HUGE])
def test_an_unreadable_selection_changes_nothing(root, user, pk):
    group = Group.objects.create(name="Moderators")
    for model, action, row in [
        ("accounts_user", {"action": "suspend", "index": 0}, user),
        ("auth_group", {"action": "delete_selected", "post": "yes"}, group),
    ]:
        data = action | {"_selected_action": [row.pk, pk]}
        response = root.post(url(f"{model}_changelist"), data, follow=True)
        assert told(response) == "That selection couldn’t be read, so nothing was changed."
    assert User.objects.get(pk=user.pk).is_active
    assert Group.objects.exists()


@pytest.mark.parametrize("pk", [HUGE, "a\0b", "x"])
def test_an_impossible_choice_is_the_forms_error(root, user, pk):
    for address, field, others in [
        (url("accounts_user_change", user.pk), "groups", {}),
        (url("accounts_user_change", user.pk), "user_permissions", {}),
        (url("auth_group_add"), "permissions", {"name": "Moderators"}),
        (url("accounts_ledgerline_add"), "user", {"amount": 1, "reason": "A gift"}),
    ]:
        response = root.post(address, {field: pk, **others})
        assert list(response.context["adminform"].form.errors) == [field]
    assert not Group.objects.exists()
    assert not LedgerLine.objects.exists()


def test_djangos_own_look_ups_are_closed(root, user):
    field = {"app_label": "accounts", "model_name": "ledgerline", "field_name": "user"}
    assert root.get(url("autocomplete"), field | {"term": "a\0b"}).status_code == 404
    matches = ContentType.objects.get_for_model(Match)
    assert root.get(url("view_on_site", matches.pk, "x")).status_code == 404


def test_view_on_site_needs_no_look_up(root, user, client):
    rule_set = RuleSet.objects.create(user=user, name="Ours", settings={})
    for model, row in [("game_room", room_of(client)), ("game_ruleset", rule_set)]:
        assert row.get_absolute_url() in visit(root, url(f"{model}_change", row.pk)).values("href")


def test_a_deletion_that_its_page_refuses_is_refused_when_posted(user):
    User.objects.filter(pk=user.pk).update(is_staff=True)
    staff, address = staff_with("view_user", "delete_user"), url("accounts_user_delete", user.pk)
    assert staff.get(address).status_code == 403
    assert staff.post(address, {"post": "yes"}).status_code == 403
    assert User.objects.filter(pk=user.pk).exists()
