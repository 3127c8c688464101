"""Seeded nonsense, sent to the admin by a superuser, crashes nothing and changes no match."""

import re
from collections import Counter
from random import Random
from urllib.parse import quote

import pytest
from django.contrib import admin
from django.contrib.auth.models import Group, Permission
from django.contrib.contenttypes.models import ContentType
from django.test import Client

from accounts.models import LedgerLine, RatingChange, User
from game.models import DailyDeal, Match, Mistake, PuzzleAttempt, Room, RuleSet
from tests.accounts.ratings import give_rating
from tests.admin.staff import url
from tests.conftest import DEAL
from tests.daily.deals import deal_with
from tests.fuzzing.nonsense import NONSENSE, routes, stored
from tests.learn.puzzles import mistake_in
from tests.matches import guest_with, play_to, share, start, won_by
from tests.rooms.rooms import room_of
from tests.users import make_user, player_of, signed_in

pytestmark = pytest.mark.filterwarnings("ignore:.* received a naive datetime:RuntimeWarning")

# Each is past what some database or field can take, so every parameter gets all of them.
EXTREMES = ["x", "a\0b", "9" * 20, "0001-01-01 00:00+14:00", "2026-01-01 00:00+23:59"]
NEAR_MISSES = [
    *("0", "1", "2", "-2.1", "1.1.99", str(2**63 - 1), str(-(2**63)), "live", "royal", "people"),
    *("ada", "0001-01-01", "9999-12-31", "9999-12-31 23:59-14:00", "2026-02-30", "ﷺ" * 2000),
]
ANYTHING = [*NONSENSE, *EXTREMES, *NEAR_MISSES]
LIST_PARAMETERS = ["q", "o", "p", "all", "e", "_popup", "_facets"]
PAGE_PARAMETERS = ["p", "post", "user", "groups", "_popup", "_changelist_filters", "next"]


@pytest.fixture
def root(db):
    # Out of reach of the small numbers below, so that no form takes its privileges away.
    return signed_in(make_user("root", pk=10**6, is_staff=True, is_superuser=True))


@pytest.fixture
def rows(user):
    """Some of each model that the admin has."""
    matches = [start(player_of(user), target=1), start(guest_with("a")), share(guest_with("b"))]
    play_to(matches[0], choose=won_by(0))
    rows = {
        Match: matches,
        User: [user],
        LedgerLine: list(user.ledger.all()),
        RatingChange: list(give_rating(user, 1200).rating_changes.all()),
        Room: [room_of(Client())],
        RuleSet: [RuleSet.objects.create(user=user, name="Ours", settings={})],
        DailyDeal: [deal_with(1)],
        PuzzleAttempt: [PuzzleAttempt.objects.create(user=user, puzzle="00000000")],
        Mistake: [mistake_in(start(player_of(user), deal=DEAL))],
        Group: [Group.objects.create(name="Moderators")],
    }
    assert rows.keys() == admin.site._registry.keys()
    return rows


def address(model, view, *args):
    return url(f"{model._meta.app_label}_{model._meta.model_name}_{view}", *args)


def fire(send, where, data):
    response = send(where, data)
    assert response.status_code < 500, (where, data)
    # Unread messages would pile up in it.
    response.client.cookies.pop("messages", None)
    return response


def test_every_list(root, rows):
    rng = Random(1)
    for model in rows:
        lookups = admin.site.get_model_admin(model).allowed_lookups
        queries = [{name: value} for name in lookups for value in EXTREMES]
        queries += [{name: rng.choice(ANYTHING)} for name in LIST_PARAMETERS]
        queries += [
            {name: rng.choices(ANYTHING, k=2) for name in rng.sample([*lookups, "q", "o", "p"], 2)}
            for _ in range(6)
        ]
        statuses = Counter(
            fire(root.get, address(model, "changelist"), query).status_code for query in queries
        )
        assert statuses[200] >= 5, model
        assert statuses.keys() <= {200, 302}, model


def test_every_action(root, rows, rf):
    rng, request, done = Random(1), rf.get("/"), set()
    request.user = User.objects.get(username="root")
    for model, (row, *_) in rows.items():
        for action in admin.site.get_model_admin(model).get_actions(request):
            for other in [*EXTREMES, *rng.sample(ANYTHING, 3), row.pk]:
                data = {"action": action, "_selected_action": [row.pk, other], "post": "yes"}
                data |= rng.choice([{}, {"index": 0}, {"index": rng.choice(ANYTHING)}])
                before = request.user.logentry_set.count()
                fire(root.post, address(model, "changelist"), data)
                if request.user.logentry_set.count() > before:
                    done.add(action)
    assert done == {"suspend", "reinstate", "clear_names", "delete_selected", "close", "reopen"}


def test_every_form(root, rows, user):
    rng, (group,), permission = Random(1), rows[Group], Permission.objects.first().pk
    forms = {
        address(LedgerLine, "add"): {"user": user.pk, "amount": 5, "reason": "A gift"},
        address(User, "change", user.pk): {"groups": group.pk, "user_permissions": permission},
        address(Group, "add"): {"name": "Helpers", "permissions": permission},
    }
    for where, valid in forms.items():
        for name in valid:
            responses = [
                fire(root.post, where, valid | {name: value})
                for value in ["a\0b", "9" * 20, rng.choice(ANYTHING)]
            ]
            shown = [one.context["adminform"].form for one in responses if one.status_code == 200]
            assert any(name in form.errors for form in shown), (where, name)
        assert fire(root.post, where, valid).status_code == 302


def filled(route, rng, rows, *, is_real):
    """The route with a real row's id and numbers, or else with nonsense for one of them."""
    model = next((one for one in rows if route.startswith(address(one, "changelist"))), Match)
    pk = rng.choice(rows[model][:2]).pk
    real = {"object_id": pk, "match_id": pk, "round_number": 1, "moves": 0, "number": 0}
    real |= {"content_type_id": ContentType.objects.get_for_model(model).pk}
    real |= {"app_label": "game", "url": "game"}
    part = r"\(\?P<(\w+)>[^)]*\)|<\w+:(\w+)>"
    names = ["".join(found) for found in re.findall(part, route)]
    if names and not is_real:
        real[rng.choice(names)] = quote(rng.choice(rng.choice([EXTREMES, ANYTHING])), safe="")
    return (
        re.sub(part, lambda found: str(real[found[1] or found[2]]), route)
        .replace("^", "")
        .replace("$", "")
    )


def test_every_address(root, rows):
    rng, opened, before = Random(1), set(), stored(rows[Match])
    walked = [one for one in routes() if one.startswith("/admin/") and one != url("logout")]
    # These act on a bare POST, so they come once the matches have been compared.
    actions = [one for one in walked if one.endswith(("close/", "clear-name/", "delete/"))]

    def walk(route):
        for send, is_real in [
            (root.get, True),
            (root.get, False),
            (root.post, False),
            (root.post, True),
        ]:
            if not is_real and "<" not in route:
                continue
            data = {name: rng.choice(ANYTHING) for name in rng.sample(PAGE_PARAMETERS, 2)}
            if fire(send, filled(route, rng, rows, is_real=is_real), data).status_code == 200:
                opened.add(route.rstrip("/").rpartition("/")[2])

    for route in walked:
        if route not in actions:
            walk(route)
    assert stored(rows[Match]) == before
    for route in actions:
        walk(route)
    assert opened >= {"admin", "add", "change", "history", "delete", "close", "<int:moves>"}
