"""Filling the scratch database."""

from hashlib import sha256
from random import Random
from secrets import token_hex
from uuid import uuid4

from django.db import connection, transaction
from django.db.models import Model

from game import engine, mina
from game.engine import Replay
from game.match_state import MatchState
from game.models import Match, Move, Round, Seat, Status
from game.players import Player
from game.services.matches.joining import join_match
from game.services.matches.playing import play_move, start_next_round
from game.services.matches.starting import OPEN, Entry, Setup, start_match
from game.web.visitors import GUEST_COOKIE


@transaction.atomic
def seat_guests(count: int, level: str, *, scattered: bool) -> list[tuple[str, str]]:
    """Each guest's cookie and match address. Scattered ones are anywhere in their first round."""
    rng, guests = Random(count), []
    for _ in range(count):
        token = token_hex(32)
        match = start(_guest_with(token), level)
        _play_on(match, rng.randrange(48) if scattered else 0)
        guests.append((f"{GUEST_COOKIE}={token}", match.get_absolute_url()))
    return guests


@transaction.atomic
def seat_friends(count: int) -> list[tuple[str, str]]:
    """Like `seat_guests`, two to a shared table, each table anywhere in its first round."""
    rng, friends = Random(count), []
    for _ in range(count // 2):
        tokens = token_hex(32), token_hex(32)
        host, friend = (Entry(_guest_with(token)) for token in tokens)
        match = start_match(entry=host, setup=Setup(levels=(OPEN,)))
        join_match(state=MatchState.load(match.id), entry=friend)
        _play_on(match, rng.randrange(48))
        friends += [(f"{GUEST_COOKIE}={token}", match.get_absolute_url()) for token in tokens]
    return friends


def start(player: Player, level: str = mina.DEFAULT_LEVEL) -> Match:
    return start_match(entry=Entry(player), setup=Setup(levels=(level,)))


@transaction.atomic
def grow_to(total: int, player: Player | None = None) -> None:
    """Store copies of one whole finished match until there are this many."""
    state = MatchState.load(start(player or Player(guest=token_hex(32))).id)
    while not state.match.is_over:
        if seat := state.mover:
            move = mina.choose(state.replay.view(), "greedy")
            play_move(state=state, seat=seat, move=move, ply=state.ply)
        else:
            start_next_round(state=state, seat=state.seats[0], ply=state.ply)

    # The copies are told apart by their status until their rows are in.
    row = Match.objects.values().get(id=state.match.id) | {"status": "copy"}
    copies = (Match(**row | {"id": uuid4()}) for _ in range(total - Match.objects.count()))
    Match.objects.bulk_create(copies, batch_size=2000)
    for model in (Seat, Round, Move):
        _copy_rows(model, state.match)
    Match.objects.filter(status="copy").update(status=Status.COMPLETED)


def _guest_with(token: str) -> Player:
    return Player(guest=sha256(token.encode()).hexdigest())


def _play_on(match: Match, plies: int) -> None:
    replay: Replay = MatchState.load(match.id).replay
    for _ in range(plies):
        replay = replay.play(mina.choose(replay.view(), "greedy"))
    Move.objects.bulk_create(
        Move(match=match, ply=ply, seat=turn.seat, notation=engine.write_move(turn.move))
        for ply, turn in enumerate(replay.turns)
    )


def _copy_rows(model: type[Model], original: Match) -> None:
    """In SQL, since the ORM would take an hour over fifteen million moves."""
    table = model._meta.db_table
    columns = [f.column for f in model._meta.concrete_fields if f.name not in ("id", "match")]
    with connection.cursor() as cursor:
        cursor.execute(
            f"INSERT INTO {table} (match_id, {', '.join(map(str, columns))}) "
            f"SELECT m.id, {', '.join(f'o.{column}' for column in columns)} "
            f"FROM game_match m CROSS JOIN {table} o WHERE m.status = 'copy' AND o.match_id = %s",
            [original.id.hex],
        )
