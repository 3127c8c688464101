"""Seeded nonsense, sent to every address, crashes nothing and changes no match."""

import re
from random import Random

import pytest
from django.core.cache import cache
from django.test import Client

from tests.fuzzing.nonsense import NONSENSE, routes, stored
from tests.matches import guest_of, play_to, share, start
from tests.pages import HTMX
from tests.users import make_user, player_of

FIELDS = [
    *("ply", "card", "table", "action", "version", "seat", "level", "ticket", "cut", "name"),
    *("game", "seat_1", "seat_2", "players", "partners", "spades", "target", "idle_limit"),
    *("when", "endpoint", "p256dh", "auth", "stop"),
    *("username", "password", "password1", "password2", "oldpassword", "login", "email", "next"),
    *("page", "ledger", "resume", "hands", "show", "theme", "back", "action_add", "action_remove"),
    *("code", "room_name", "phrase", "rated", "listed", "day", "state", "rotate"),
]
# These act on a bare POST, so nonsense beside it is still a player's real request.
NEED_NO_FIELDS = (
    "restart",
    "drop",
    "rematch",
    "resign",
    "withdraw",
    "stand-in",
    "share",
    "logout",
    "onlookers",
    "other-browser",
)


def public_routes():
    return [route for route in routes() if not route.startswith("/admin/")]


def filled(route, rng, match):
    parts = {"uuid": [match.id], "int": [0, 1, 2, 10**30], "slug": ["match", "0-0-0-0-1-2-x"]}
    parts["str"] = ["x", "ACD%20EFH", "0:1:2"]
    route = re.sub(r"<(\w+):\w+>", lambda part: str(rng.choice(parts[part[1]])), route)
    return re.sub(r"\(\?P<\w+>[^)]*\)", "zz", route).replace("^", "").replace("$", "")


def fire(client, rng, url):
    data = {
        name: rng.choices(NONSENSE, k=rng.choice([1, 1, 2]))
        for name in rng.sample(FIELDS, rng.choice([2, 12, 24]))
    }
    send = rng.choice([client.get, client.post, client.post])
    response = send(url, data, headers=rng.choice([HTMX, {}]))
    assert response.status_code < 500, (url, data)


@pytest.mark.django_db
@pytest.mark.parametrize("is_signed_in", [False, True])
def test_every_address(client, is_signed_in):
    rng, player = Random(is_signed_in), guest_of(client)
    if is_signed_in:
        client.force_login(user := make_user())
        player = player_of(user)
    own = [start(player), start(player, target=1), share(player, guest_of(Client()))]
    others = [start(guest_of(Client())), share(guest_of(Client()), guest_of(Client()))]
    play_to(own[1])
    before = stored(own + others)

    for route in public_routes():
        cache.clear()
        is_bare = route.rstrip("/").endswith(NEED_NO_FIELDS)
        if is_bare and "match_id" not in route:
            continue
        # Nonsense can be a good username, and signing up rightly moves the guest's seats.
        sender = Client() if route.endswith("/signup/") else client
        for match in (others if is_bare else own + others) * 2:
            fire(sender, rng, filled(route, rng, match))
    assert stored(own + others) == before

    for route in public_routes():
        if "match_id" in route and route.rstrip("/").endswith(NEED_NO_FIELDS):
            for match in [*own, share(player)] * 3:
                fire(client, rng, filled(route, rng, match))


@pytest.mark.django_db
@pytest.mark.parametrize("path", ["/", "/new/", "/learn/", "/settings/"])
def test_every_cookie(path):
    rng = Random(1)
    for _ in range(8):
        client = Client()
        for name in ("guest", "preferences", "lessons", "last_play", "last_new_match", "sessionid"):
            value = rng.choice(NONSENSE).encode("ascii", "backslashreplace").decode()
            client.cookies[name] = f"{rng.choice(FIELDS)}={value}"
        assert client.get(path).status_code == 200
