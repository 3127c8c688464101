"""What players do, for a `Walker` to read. Between them, the scenes reach every page."""

import json
import re
from datetime import timedelta
from unittest.mock import Mock

import pytest
from allauth.account.models import EmailAddress
from django.core import mail
from django.db import OperationalError
from django.test import Client, override_settings
from django.utils import timezone, translation

from accounts.credit import services as account_services
from accounts.models import User
from game.engine import Rules
from game.games import games_abroad
from game.lessons import lessons
from game.models import Match, Move, News, Seat
from game.services.alerts.mail import send_mail, stop_path
from game.services.matches.joining import join_match
from game.services.matches.starting import Entry
from game.services.rooms.members import enter_room, open_room
from game.services.rooms.rule_sets import save_rules
from game.wording.alerts import message_for
from tests.accounts.ratings import give_rating, leave, rated
from tests.conftest import DEAL
from tests.daily.deals import deal_with, play_against_mina, try_deal
from tests.languages import pseudo
from tests.languages.pseudo import NAMES, Reader
from tests.learn.puzzles import PUZZLE, fields_of, mistake_in, url_of
from tests.matches import (
    guest_of,
    let_pass,
    over_days,
    play_to,
    second_round_on,
    share,
    start,
    state_of,
    won_by,
)
from tests.pages import HTMX
from tests.review.reviews import TRAILS, abandon, reviewed
from tests.rooms.rooms import fall_silent, member_of, seat, sit_down
from tests.users import PASSWORD, link_in, make_user, player_of, signed_in


def guests(count):
    clients = [Client() for _ in range(count)]
    return clients, [guest_of(client, name) for client, name in zip(clients, NAMES, strict=False)]


def at(match, name=""):
    return f"{match.get_absolute_url()}{name and f'{name}/'}"


def as_a_newcomer(walker):
    client = Client()
    walker.explore(client, "/", "/new/?game=royal&seat_1=open", "/new/?game=partnership")
    walker.get(client, "/new/redraw/?game=spade&players=3", **HTMX)
    walker.get(client, "/settings/", **HTMX)
    walker.post(client, "/settings/", HTMX, back="gilt")
    walker.post(client, "/new/", target="0", name="?", cut="|")
    walker.post(client, "/rooms/", code="?")
    walker.get(client, "/r/ACDEFH/")
    assert (
        pseudo.garbled("sweeps")
        in (client.get("/manifest.webmanifest", headers=pseudo.HEADERS).json()["description"])
    )
    walker.get(client, "/manifest.webmanifest")


def learning(walker):
    client = Client()
    for lesson in lessons().values():
        for number, step in enumerate(lesson.steps, start=1):
            address = f"/learn/{lesson.slug}/{number}/"
            walker.get(client, address)
            for move in (*step.replies, step.solutions[0]):
                walker.post(client, address, **fields_of(move))
    walker.explore(client, "/learn/", url_of(PUZZLE))
    for ply, move in list(enumerate(PUZZLE.line))[::2]:
        walker.post(client, url_of(PUZZLE), ply=ply, **fields_of(move))
        walker.post(client, url_of(PUZZLE, "reply"), ply=ply + 1)
    walker.post(client, url_of(PUZZLE, "restart"))
    walker.post(client, url_of(PUZZLE, "show"))
    mistake = mistake_in(start(guest_of(client), deal=DEAL))
    walker.explore(client, "/puzzles/", f"/puzzles/mistakes/{mistake.id}/")


def abroad(walker):
    for game in games_abroad():
        client = Client()
        walker.get(client, f"/how-to-play/{game}/")
        match = start(guest_of(client), tradition=game)
        second_round_on(match, [18, 19] if game == "dominican" else [10, 1])
        walker.get(client, at(match))
        play_to(match)
        walker.get(client, at(match))


def against_the_computer(walker):
    client = Client()
    match = start(guest_of(client), deal=DEAL, target=11)
    walker.explore(client, at(match))
    page = walker.get(client, at(match))
    token = re.search(r'"token": "([^"]+)"', page.values("hx-vals")[0])[1]
    for card, table in [("8S", []), ("8S", ["5H", "3C"]), ("3H", ["5H"]), ("KD", ["JC", "5H"])]:
        walker.post(client, "/preview/", HTMX, token=token, card=card, table=table)
        for action in ("capture", "build"):
            with walker.undone(client):
                walker.post(client, at(match, "move"), ply=0, card=card, table=table, action=action)
    for ply in (1, 14, 44, 48):
        play_to(match, ply)
        walker.explore(client, at(match))
    play_to(match)
    walker.explore(client, at(match), "/", "/matches/")
    walker.get(client, at(match, "replay/48/deal"))
    walker.get(client, f"{at(match)}record.json")

    for rules in [
        {"royal": True, "draw": True, "players": 3},
        {"players": 4, "partners": True, "spades": "pips", "sweeps": True},
    ]:
        match = start(guest_of(client), target=1, **rules)
        for ply in (12, None):
            play_to(match, ply)
            walker.get(client, at(match))


def reviewing(walker):
    client = Client()
    match = abandon(start(guest_of(client), deal=DEAL), *TRAILS)
    walker.post(client, at(match, "review/work"), HTMX)
    walker.post(client, at(match, "review/work/1"), HTMX)
    reviewed(match)
    walker.explore(client, at(match, "review"), at(match, "analysis/0"), at(match, "replay/1"))
    walker.post(client, at(match, "analysis/0"), HTMX, offer=TRAILS[0])
    for query in ("0/?moves=hidden", "1/?hands=open", "0/?line=trail+AS"):
        walker.get(client, at(match, "analysis") + query)

    match = start(guest_of(client))
    play_to(match, 52)
    reviewed(abandon(match))
    walker.explore(client, at(match, "review"))
    walker.post(client, at(match, "analysis/47"), offer=match.moves.get(ply=47).notation)


def at_a_shared_table(walker):
    (host, other, stranger), players = guests(3)
    match = share(players[0], target=1)
    walker.explore(host, at(match))
    walker.explore(other, at(match, "join"))
    let_pass(match, hours=1)
    walker.explore(host, at(match))

    join_match(state=state_of(match), entry=Entry(players[1]))
    Match.objects.filter(id=match.id).update(allows_onlookers=True)
    walker.post(other, at(match, "say"), phrase="hello")
    play_to(match, 8)
    let_pass(match, hours=1)
    for client in (host, other, stranger):
        walker.explore(client, at(match), at(match, "join"))
    with walker.undone(other):
        walker.post(other, at(match, "stand-in"), seat=1)
        walker.explore(other, at(match))
    with walker.undone(other):
        walker.post(other, at(match, "resign"), seat=1)
        walker.get(host, at(match))
    page = walker.get(other, at(match, "other-browser"))
    link = re.search(r"/you/other-browser/[^/]+/", page.markup)[0]
    walker.explore(stranger, link)
    with walker.undone(stranger):
        walker.post(stranger, link)
        walker.get(other, at(match))

    play_to(match)
    walker.post(host, at(match, "rematch"))
    walker.explore(other, at(match), "/")
    walker.explore(stranger, at(match))
    walker.post(other, at(match, "decline"), offer=state_of(match).match.rematch_id)
    walker.get(host, at(state_of(match).match.rematch))


def playing_again(walker):
    (host, other), players = guests(2)
    play_to(share(*players, target=1))
    ask, block = (f"/friends/{Seat.objects.of(one).get().id}" for one in players[::-1])
    offer = walker.post(host, f"{ask}/challenge/").path
    for client in (host, other):
        walker.explore(client, "/friends/", "/", offer)
    walker.get(Client(), f"{offer}join/")
    walker.get(other, "/friends/poll/")
    walker.post(other, f"{offer}decline-challenge/")
    for client in (host, other):
        walker.explore(client, "/friends/", f"{offer}join/")
    walker.post(other, f"{block}/block/")
    walker.post(host, f"{ask}/challenge/")
    walker.get(host, "/friends/")
    walker.post(other, f"{block}/unblock/")


def being_alerted(walker):
    (host, other), players = guests(2)
    match = over_days(share(players[0]))
    walker.get(host, at(match))
    join_match(state=state_of(match), entry=Entry(players[1]))
    play_to(match, 1)
    for client in (host, other):
        walker.get(client, at(match))
    walker.post(other, at(match, "seen"), HTMX)
    walker.post(host, "/alerts/", HTMX, endpoint="https://push.example/")

    user = make_user(NAMES[3], email="δ@δ.ελ")
    EmailAddress.objects.create(user=user, email=user.email, verified=True)
    walker.post(signed_in(user), "/alerts/")
    with translation.override(user.subscriptions.get().language):
        message = message_for(News.TURN, match.seats.first(), [match.seats.last()])
        send_mail(user.subscriptions.get(), message)
    sent = mail.outbox[-1]
    assert Reader(f"<title>{sent.subject} {sent.body}</title>").faults == set()
    walker.get(host, stop_path(user.pk))
    walker.post(host, stop_path(user.pk))

    worker = host.get("/service-worker.js", headers=pseudo.HEADERS)
    site = json.loads(re.search(r"{.*}", worker.text)[0])
    assert Reader(site["offline"]).faults == set()
    walker.templates.add("offline.html")


def at_one_device(walker):
    client = Client()
    fields = {"game": "classic", "length": "round", "seat_1": "here", "name_1": NAMES[1]}
    walker.get(client, "/new/?seat_1=here")
    match = Match.objects.get(id=walker.post(client, "/new/", **fields).path.split("/")[2])
    walker.post(client, at(match, "show"), ply=0)
    play_to(match)
    walker.get(client, at(match, "review"))


def in_a_room(walker):
    (host, other, third, stranger), players = guests(4)
    room = open_room(name=NAMES[4], host=players[0])
    for player in players[1:3]:
        enter_room(room=room, player=player)
    for client in (host, other, stranger):
        walker.explore(client, room.get_absolute_url())
    walker.get(other, f"/rooms/{room.id}/")
    walker.post(other, f"/rooms/{room.id}/presence/", state="here")
    walker.get(other, f"/rooms/{room.id}/call/poll/", **HTMX)
    with walker.undone(host):
        fall_silent(third)
        for action in ("rename", "reissue"):
            fields = {"member": member_of(third, room).id, "name": NAMES[3], "manage": ""}
            walker.post(host, f"/rooms/{room.id}/{action}/", **fields)
        fall_silent(host)
        walker.post(other, f"/rooms/{room.id}/take-over/")
    seat(host, room)
    walker.post(host, f"/rooms/{room.id}/swap/")
    for client in (host, third):
        walker.explore(client, room.get_absolute_url(), "/")
    for match in sit_down(room):
        walker.get(host, room.get_absolute_url())
        play_to(match)
    walker.explore(other, room.get_absolute_url())

    saved = save_rules(player=players[0], name=NAMES[4], rules=Rules(royal=True))
    for client in (host, stranger):
        walker.explore(client, saved.get_absolute_url(), "/new/")


def in_the_lobby(walker):
    (first, second), _ = guests(2)
    for client, name in [(first, NAMES[0]), (second, NAMES[1])]:
        walker.explore(client, "/lobby/")
        page = walker.post(client, "/lobby/", name=name)
        walker.explore(client, page.path, "/")
    walker.get(Client(), "/lobby/")


def at_the_daily_deal(walker):
    client, today = Client(), timezone.localdate()
    for day in (today - timedelta(days=1), today):
        deal_with(1, day)
    match = try_deal(guest_of(client), today)
    walker.explore(client, "/daily/", at(match))
    play_against_mina(match)
    walker.post(client, at(match, "daily/work"), HTMX)
    walker.post(client, at(match, "daily/work/1"), HTMX)
    walker.explore(client, "/daily/", at(match), "/")


def with_an_account(walker):
    user = make_user(NAMES[0], email="δ@example.org", is_on_leaderboard=True)
    cleared = give_rating(make_user(NAMES[1], is_name_cleared=True, is_on_leaderboard=True), 1300)
    client, player = signed_in(user), player_of(user)
    walker.explore(client, "/accounts/profile/")

    won = start(player, target=1)
    play_to(won, choose=won_by(0))
    reviewed(abandon(start(player, deal=DEAL), *TRAILS))
    leave(rated(user))
    lost, live = leave(rated(user)), rated(user, cleared)
    account_services.correct_balance(user=user, amount=60, reason="+60", author=user)
    walker.explore(client, "/accounts/profile/", at(won), at(lost), at(live))
    for address in ("ledger", "reauthenticate", "password/set", "logout"):
        walker.explore(client, f"/accounts/{address}/")
    walker.get(client, "/leaderboard/")
    for address in ("email", "delete", "reauthenticate"):
        walker.post(client, f"/accounts/{address}/", email="?", password="?")
    with walker.undone(client):
        walker.post(client, "/accounts/email/", password=PASSWORD)
        walker.post(client, "/accounts/delete/", password=PASSWORD)
        walker.get(signed_in(cleared), at(live))
    for old, new in [("?", "short"), (PASSWORD, "password"), (PASSWORD, f"{PASSWORD}!")]:
        typed = {"oldpassword": old, "password1": new, "password2": f"{PASSWORD}!"}
        walker.post(client, "/accounts/password/change/", **typed)
    User.objects.filter(pk=user.pk).update(is_active=False)
    walker.explore(client, "/accounts/profile/")


def signing_in(walker):
    client, typed = Client(), {"password1": PASSWORD, "email": "a@example.org"}
    walker.post(client, "/accounts/signup/", username=NAMES[2], **typed)
    walker.get(client, "/accounts/manage/")
    link = _link_in_mail()
    walker.get(client, link)
    walker.post(client, link)
    walker.get(client, link)
    walker.post(client, "/accounts/logout/")
    with walker.undone(client):
        walker.post(client, "/accounts/signup/", username=NAMES[4], **typed)
        walker.get(client, link := _link_in_mail())
        walker.post(client, link)
    with override_settings(SENDS_MAIL=False):
        walker.get(client, "/accounts/password/reset/")
    with override_settings(SIGNUP=False):
        for path in ("/accounts/signup/", "/accounts/login/", "/you/", "/credit/", "/leaderboard/"):
            walker.get(client, path)
    for name in (NAMES[2], "Mina", "?", "a" * 200):
        walker.post(client, "/accounts/signup/", username=name, **typed)
    walker.post(client, "/accounts/signup/", username=NAMES[3] * 2, password1=NAMES[3] * 2)
    for login in ["a@example.org", *[NAMES[2]] * 6]:
        walker.post(client, "/accounts/login/", login=login, password="?")

    walker.post(client, "/accounts/password/reset/", email="a@example.org")
    link = _link_in_mail()
    page = walker.get(client, link)
    walker.post(client, page.path, password1=f"{PASSWORD}!", password2=f"{PASSWORD}!")
    walker.get(client, link)
    for _ in range(6):
        walker.post(client, "/accounts/password/reset/", email="a@example.org")


def _link_in_mail():
    sent = mail.outbox[-1]
    assert Reader(f"<title>{sent.subject} {sent.body}</title>").faults == set()
    return link_in(sent)


def going_wrong(walker):
    client = Client(raise_request_exception=False)
    walker.get(client, "/nowhere/")
    walker.get(client, "/you/other-browser/cut-short/")
    walker.get(client, "/", Host="elsewhere.example")
    walker.post(client, "/", cut="a" * 70_000)
    walker.post(Client(enforce_csrf_checks=True), "/")
    walker.post(Client(enforce_csrf_checks=True), "/", {"Origin": "null"})
    with pytest.MonkeyPatch.context() as patch:
        for error in (ValueError, OperationalError):
            patch.setattr("accounts.credit.views.render", Mock(side_effect=error))
            walker.get(client, "/credit/")
    damaged = start(guest_of(client))
    play_to(damaged, 2)
    Move.objects.filter(match=damaged).update(notation="?")
    walker.explore(client, at(damaged))


ALL = [
    *(as_a_newcomer, learning, against_the_computer, reviewing, at_a_shared_table, in_a_room),
    *(in_the_lobby, at_the_daily_deal, with_an_account, signing_in, going_wrong, abroad),
    being_alerted,
    playing_again,
    at_one_device,
]
