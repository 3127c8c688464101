"""A match is its players' own, and no hidden card reaches them."""

import re
from random import Random
from secrets import token_hex
from uuid import UUID, uuid4

import pytest
from django.core.signing import TimestampSigner
from django.db import transaction
from django.test import Client
from django.urls import reverse

from game import engine, mina
from game.engine import DECK, PRESETS
from game.engine.cards import each
from game.models import MOVES_A_ROUND, Match, Transfer
from game.pages.table.preview_tokens import make_token
from game.pages.urls import match_patterns
from game.services.matches.playing import start_next_round
from tests.learn.puzzles import mistake_in
from tests.matches import greedy, guest_of, let_pass, play, play_to, share, start, state_of
from tests.pages import HTMX, Page, post, visit

# These differ from one request to the next, whatever the cards.
FRESH = r'name="(csrfmiddlewaretoken|ticket)"[^>]*>|sealed: <code.*?</code>|data-idle-in="\d+"'
FRESH_HEADERS = ("Expires", "Content-Length")

SHARED = {"two": {}, "partners": {"players": 4, "partners": True}}
SHARED_SEATS = [("two", 0), ("two", 1), *(("partners", seat) for seat in range(4))]


@pytest.mark.parametrize("route", [str(one.pattern) for one in match_patterns])
def test_a_stranger_finds_nothing(match, route):
    data = {"ply": 0, "card": "KD", "action": "trail"}
    for match_id in (match.id, uuid4()):
        url = f"/matches/{match_id}/{re.sub('<.*>', '1', route)}"
        statuses = {Client().get(url).status_code, Client().post(url, data).status_code}
        assert statuses - {405} == {404}
    assert Match.objects.get().version == 0


def test_a_table_is_never_cached(client, match):
    response = client.get(match.get_absolute_url())
    assert "no-store" in response["Cache-Control"]
    assert "HX-Request" in response["Vary"]


@pytest.fixture
def fixed_seal(db, monkeypatch):
    """The seal is all that may be told of a secret, so it stays while the secret changes."""
    monkeypatch.setattr("game.models.matches.seal_of", lambda secret: "5ea1" * 16)
    # A guest's link holds a random id, and the second in which it was made.
    monkeypatch.setattr(Transfer._meta.pk, "get_default", lambda: UUID(int=2))
    now = TimestampSigner().timestamp()
    monkeypatch.setattr(TimestampSigner, "timestamp", lambda signer: now)


def swap_cards(match, swap):
    round_ = state_of(match).rounds[-1]
    round_.deck = " ".join(engine.write_card(swap.get(card, card)) for card in round_.cards)
    round_.save()


def swap_hidden(match, seat, cards):
    """Move every one of these cards, and change the secret and the other seats' cuts."""
    if cards:
        order = Random(1).sample(list(each(cards)), cards.bit_count())
        swap_cards(match, dict(zip(order, order[1:] + order[:1], strict=True)))
    Match.objects.filter(id=match.id).update(secret=token_hex(32))
    for other in match.seats.exclude(cut=""):
        if other.number != seat:
            match.seats.filter(pk=other.pk).update(cut=token_hex(16))


def sent(ask):
    """All that is in each response. The requests are undone, so that they can be made again."""
    with transaction.atomic():
        responses = ask()
        transaction.set_rollback(True)
    return {
        name: (
            response.status_code,
            [header for header in response.items() if header[0] not in FRESH_HEADERS],
            {name: cookie.value for name, cookie in response.cookies.items()},
            re.sub(FRESH, "", response.text),
        )
        for name, response in responses.items()
    }


def assert_blind(match, seat, hidden, ask, statuses):
    """The answers are the same whatever is hidden, and have these statuses."""
    before = sent(ask)
    assert {name: before[name][0] for name in statuses} == statuses
    swap_hidden(match, seat, hidden)
    after = sent(ask)
    for name in before:
        assert after[name] == before[name], name


def looks(client, match):
    """Every GET under the match's address, and the pages outside it that tell of it."""
    routes = {re.sub("<.*>", "1", str(one.pattern)) for one in match_patterns}
    address = match.get_absolute_url()
    return {
        "home": client.get("/"),
        "partial": client.get(address, headers=HTMX),
        "poll": client.get(reverse("poll", args=[match.id]), {"version": -1}, headers=HTMX),
        **{route or "page": client.get(address + route) for route in sorted(routes)},
    }


def assert_table_is_blind(client, match, seat):
    """Look, and then ask for all that changes nothing: in turn or out of it, and too late."""
    state = state_of(match)
    view, ply = state.replay.view(seat), state.ply
    # The answer must not say whether this card is in a hand or in the stock.
    probe = {"card": engine.write_card(next(each(view.unseen))), "action": "trail"}

    def ask():
        return looks(client, match) | {
            "preview": client.post("/preview/", probe | {"token": make_token(view)}),
            "move": post(client, match, "move", ply=ply, **probe),
            "hint": post(client, match, "hint", ply=ply),
            **{
                f"stale {name}": post(client, match, name, ply=ply - 1, **probe)
                for name in ("move", "hint", "computer", "next-round")
            },
        }

    answered = ["page", "partial", "poll", "fair-deal/", "preview", "hint", "stale move"]
    statuses = dict.fromkeys(answered, 200) | {"move": 422 if view.turn == seat else 200}
    assert_blind(match, seat, view.unseen, ask, statuses)


def assert_reply_is_blind(client, match, seat, monkeypatch):
    """The next move is the same either way. What it shows, or deals to this seat, stays put."""
    state = state_of(match)
    move, ply = greedy(state.replay.view()), state.ply
    monkeypatch.setattr(mina, "choose", lambda *args, **kwargs: move)
    name = "computer" if state.mover.is_computer_played else "move"
    cards = {"card": engine.write_card(move.card), "table": engine.write_cards(move.taken)}
    action = f"build {move.value}" if move.value else move.kind.value

    def ask():
        reply = post(client, match, name, ply=ply, action=action, **cards)
        assert state_of(match).ply == ply + 1
        return {"reply": reply}

    assert_blind(match, seat, state.replay.play(move).view(seat).unseen, ask, {"reply": 200})


def addresses_on(page):
    """Whatever a page could put in an address, where logs and history would keep it."""
    found = []
    for element in page.elements:
        if "hx-get" in element:
            assert "hx-include" not in element
            found.append(element.get("hx-vals"))
        found += [value for value in element.values() if re.match(r"[/?]|http", value or "")]
    for button in page.buttons:
        if (form := button["form"]) and form.get("method") not in ("post", "dialog"):
            found += [field.get("value") for field in [*form["fields"], button]]
    return set(found) - {None}


def assert_addresses_hold_no_hand(match, ask):
    """However a hand was written into an address, another hand would change it."""
    before = ask()
    cards = [engine.parse_card(code) for code in ("3H", "KD", "QD", "7H")]
    swap_cards(match, dict(zip(cards, reversed(cards), strict=True)))
    after = ask()
    assert before[0].values("data-card") != after[0].values("data-card")
    for old, new in zip(before, after, strict=True):
        assert addresses_on(old) == addresses_on(new) != set(), old.path


def test_no_address_at_the_table_holds_the_hand(client, match):
    def ask():
        return [visit(client, match), Page(post(client, match, "hint", ply=0))]

    assert_addresses_hold_no_hand(match, ask)


def test_no_address_after_the_match_holds_the_hand(client, match):
    mistake_in(match)
    routes = ("replay/0/", "", "review/", "analysis/0/", "fair-deal/")

    def ask():
        return [visit(client, match.get_absolute_url() + route) for route in routes]

    assert_addresses_hold_no_hand(match, ask)


def watcher():
    client = Client()
    guest_of(client)
    return client


def dealt(match):
    """The same cards on every run."""
    match.rounds.update(deck=" ".join(map(engine.write_card, Random(1).sample(DECK, len(DECK)))))
    return match


def solo(preset):
    client = watcher()
    return client, dealt(start(guest_of(client), **PRESETS[preset].as_dict()))


def shared(people, **settings):
    clients = [watcher() for _ in range(people)]
    players = [guest_of(client, f"Player {n}") for n, client in enumerate(clients)]
    return clients, dealt(share(*players, hints=True, **settings))


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("ply", [12, 13], ids=["own turn", "her turn"])
def test_a_table_with_the_computer(fixed_seal, preset, ply):
    client, match = solo(preset)
    assert (play_to(match, ply).mover.number == 0) == (ply == 12)
    assert_table_is_blind(client, match, 0)


# After ply 23, a new hand is dealt at all but the table of four.
@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("ply", [12, 13, 23], ids=["own move", "her move", "a deal's last"])
def test_the_answer_that_carries_a_move(fixed_seal, monkeypatch, preset, ply):
    client, match = solo(preset)
    play_to(match, ply)
    assert_reply_is_blind(client, match, 0, monkeypatch)


def test_her_build_does_not_tell_which_card_she_keeps_for_it(client, match, monkeypatch):
    play(match, "trail KD")
    monkeypatch.setattr(mina, "choose", lambda *args, **kwargs: engine.parse_move("build 9 4D 5H"))

    def ask():
        reply = post(client, match, "computer", ply=1)
        assert state_of(match).replay.state.builds
        return {"reply": reply, "page": client.get(match.get_absolute_url())}

    before, nines = sent(ask), [engine.parse_card("9C"), engine.parse_card("9H")]
    swap_cards(match, dict(zip(nines, reversed(nines), strict=True)))
    assert sent(ask) == before


@pytest.mark.parametrize(("table", "seat"), SHARED_SEATS)
def test_a_shared_table_on_each_players_turn(fixed_seal, table, seat):
    clients, match = shared(SHARED[table].get("players", 2), **SHARED[table])
    for turn in range(len(clients)):
        assert play_to(match, 4 + turn).mover.number == turn
        assert_table_is_blind(clients[seat], match, seat)


@pytest.mark.parametrize("seat", [0, 1])
def test_the_computers_move_at_a_shared_table(fixed_seal, monkeypatch, seat):
    clients, match = shared(2, levels=("open", "casual", "casual"), **SHARED["partners"])
    assert play_to(match, 6).mover.is_computer_played
    assert_reply_is_blind(clients[seat], match, seat, monkeypatch)


def test_a_table_whose_other_player_is_away(fixed_seal):
    (client, _), match = shared(2)
    play_to(match, 5)
    let_pass(match, days=30)
    state = state_of(match)
    assert state.absentee(state.seats[0])
    assert_table_is_blind(client, match, 0)


def test_a_score_sheet_that_is_still_up_when_the_next_round_is_dealt(fixed_seal):
    (_, client), match = shared(2)
    state = play_to(match, MOVES_A_ROUND)
    state = start_next_round(state=state, seat=state.seats[0], ply=state.ply)
    hidden = state.replay.view(1).unseen
    assert_blind(match, 1, hidden, lambda: looks(client, match), {"page": 200, "poll": 200})


@pytest.mark.parametrize(("people", "seat"), [(1, 0), (3, 0), (3, 1), (3, 2)])
def test_a_table_that_waits_for_people_tells_no_secret_or_cut(fixed_seal, people, seat):
    clients, match = shared(people, **SHARED["two" if people == 1 else "partners"])
    assert state_of(match).open_seats
    statuses = dict.fromkeys(["page", "partial", "poll", "stale"], 200)

    def ask():
        return looks(clients[seat], match) | {"stale": post(clients[seat], match, "move", ply=0)}

    assert_blind(match, seat, 0, ask, statuses)


@pytest.mark.parametrize(("table", "people"), [("two", 1), ("partners", 2)])
def test_an_invitation_tells_no_secret_or_cut(fixed_seal, table, people):
    (_, match), client = shared(people, **SHARED[table]), watcher()

    def ask():
        refused = client.post(reverse("join", args=[match.id]), {"name": "Mina"})
        return looks(client, match) | {"refused": refused}

    assert_blind(match, None, 0, ask, {"page": 302, "join/": 200, "refused": 422})
