"""Seeded nonsense, sent to every address and parser, crashes nothing and changes no match."""

import io
import json
import re
from random import Random
from uuid import uuid4

import pytest
from django.core.cache import cache
from django.core.management import CommandError, call_command
from django.test import Client
from django.urls import URLResolver, get_resolver
from hypothesis import given, settings
from hypothesis import strategies as st

from game import engine, protocol
from game.models import Match, Move, Round, Seat
from game.records import record_of
from tests.matches import guest_of, play_to, share, start
from tests.pages import HTMX
from tests.users import make_user, player_of

NONSENSE = [
    *("", " ", "\0", "a\0b", "-1", "1.5", "1e999", "NaN", "9" * 30, "9" * 5000, "٣", "²"),
    *("<script>", "%s{}", "'; --", "\u202e", "é" * 300, "💥", "|", "a\r\nb", "//", "http://["),
    *("8S 8S", "ZZ", "build 99", "build", "open", "on", "null", "[]", "2026-13-45", str(uuid4())),
]
FIELDS = [
    *("ply", "card", "table", "action", "version", "seat", "level", "ticket", "cut", "name"),
    *("game", "seat_1", "seat_2", "players", "partners", "spades", "target", "idle_limit"),
    *("username", "password", "password1", "password2", "oldpassword", "login", "email", "next"),
    *("page", "ledger", "resume", "hands", "show", "theme", "back", "action_add", "action_remove"),
]
# These act on a bare POST, so nonsense beside it is still a player's real request.
NEED_NO_FIELDS = ("restart", "rematch", "resign", "withdraw", "stand-in", "share", "logout")

seeded = settings(derandomize=True, deadline=None, max_examples=300, database=None)


def routes(patterns=None, prefix="/"):
    for pattern in patterns or get_resolver().url_patterns:
        route = prefix + str(pattern.pattern)
        if not isinstance(pattern, URLResolver):
            yield route
        elif not route.startswith("/admin/"):
            yield from routes(pattern.url_patterns, route)


def filled(route, rng, match):
    parts = {"uuid": [match.id], "int": [0, 1, 2, 10**30], "slug": ["match", "0-0-0-0-1-2-x"]}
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


def stored(matches):
    related = (model.objects.filter(match__in=matches) for model in (Seat, Round, Move))
    tables = [Match.objects.filter(id__in=[match.id for match in matches]), *related]
    return [list(rows.order_by("pk").values()) for rows in tables]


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

    for route in routes():
        cache.clear()
        is_bare = route.rstrip("/").endswith(NEED_NO_FIELDS)
        if is_bare and "match_id" not in route:
            continue
        for match in (others if is_bare else own + others) * 2:
            fire(client, rng, filled(route, rng, match))
    assert stored(own + others) == before

    for route in routes():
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


scalars = st.one_of(
    st.none(), st.booleans(), st.integers(), st.floats(), st.text(), st.sampled_from(NONSENSE)
)
anything = st.recursive(
    scalars, lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner), max_leaves=4
)


def spoiled(data, draw):
    """The data with one part, at any depth, replaced."""
    if not isinstance(data, dict | list) or not data or draw(st.integers(0, 5)) == 0:
        return draw(anything | st.integers(0, 14) | st.sampled_from(["AS", "KD", "trail 8S"]))
    key = draw(st.sampled_from(list(data) if isinstance(data, dict) else range(len(data))))
    copy = data.copy()
    copy[key] = spoiled(data[key], draw)
    return copy


@seeded
@given(st.lists(st.sampled_from([*NONSENSE, "trail", "capture", "8", "3H", "10d"]) | st.text()))
def test_the_notation(words):
    try:
        move = engine.parse_move(" ".join(words))
    except engine.Unreadable:
        return
    assert engine.parse_move(engine.write_move(move)) == move


POSITION = engine.write_position(
    engine.read_position(
        {
            "hands": [["3H", "8S"], ["6C", "KD"]],
            "loose": ["5C"],
            "builds": [{"value": 6, "cards": ["2D", "4H"], "owner": 1}],
            "stock": ["9S", "9H"],
        }
    )
)


@seeded
@given(st.sampled_from(["moves", "play", "choose"]), st.data())
def test_the_engines_requests(op, data):
    request = {"op": op, "position": POSITION, "moves": ["trail 3H"], "level": "strong", "seed": 1}
    line = json.dumps(spoiled(request, data.draw)).encode()
    (reply,) = map(json.loads, protocol.replies(io.BytesIO(line)))
    assert reply.keys() & {"error", "moves", "move", "position"}


@pytest.mark.django_db
def test_the_record_reader(client, tmp_path):
    match = start(guest_of(client), target=1)
    play_to(match)
    record, path, refusals = record_of(match), tmp_path / "record.json", []

    @settings(seeded, max_examples=150)
    @given(st.data())
    def check(data):
        path.write_text(json.dumps(spoiled(record, data.draw)))
        try:
            call_command("verify", str(path), stdout=io.StringIO())
        except CommandError as refusal:
            refusals.append(refusal)

    check()
    assert len(refusals) > 75
