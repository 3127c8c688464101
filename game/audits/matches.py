"""Checking a stored match: its record, and then every column that follows from its moves."""

from collections.abc import Callable, Iterator
from typing import TypeVar
from uuid import UUID

from game import engine, mina
from game.audits.reading import Record, RecordedRound
from game.audits.records import Audit, Fault, audit_record
from game.engine import BadRules
from game.engine.cards import BIG_CASSINO, LITTLE_CASSINO
from game.engine.shuffle import join_cuts
from game.games import game_of
from game.match_state import MatchState, margin_of
from game.models import Ending, Match, Result, Seat, Status

BATCH_SIZE = 100
ROWS = ("seats", "rounds", "moves")

T = TypeVar("T")


def stored_matches(*related: str) -> Iterator[Match]:
    """Every match with its rows, in batches, so that no read stays open on a busy database."""
    matches = Match.objects.select_related("daily").order_by("id").prefetch_related(*ROWS, *related)
    batch = list(matches[:BATCH_SIZE])
    while batch:
        yield from batch
        batch = list(matches.filter(id__gt=batch[-1].id)[:BATCH_SIZE])


def read_steadily(match_id: UUID, read: Callable[[Match], T]) -> T:
    """Read a match as it stood at one moment, without making its players wait for a lock.

    Every write bumps the version, so if that has not moved, the rows belong together.
    """
    while True:
        match = Match.objects.select_related("daily").prefetch_related(*ROWS).get(id=match_id)
        found = read(match)
        if Match.objects.filter(id=match_id, version=match.version).exists():
            return found


def audit_match(match: Match) -> Audit:
    """Makes no query for a match from `stored_matches` or `read_steadily`."""
    if fault := _fault_in_frame(match):
        return Audit(faults=[fault])
    audit = audit_record(_record_of(match))
    # Once the replay is in doubt, so is whatever would be compared with it.
    if not audit.faults:
        _check_moves(audit, match)
        _check_carried(audit, match)
        _check_status(audit, match)
        _check_terms(audit, match)
        for seat in match.seats.all():
            _check_seat(audit, match, seat)
    return audit


def _fault_in_frame(match: Match) -> Fault | None:
    """What must hold before the rows can be read as a record at all."""
    try:
        players = match.rules.players
    except BadRules as error:
        return Fault(f"The settings make no game. {error}")
    if [seat.number for seat in match.seats.all()] != list(range(players)):
        return Fault(f"The seats are not numbered 0 to {players - 1}.")
    for number, round_ in enumerate(match.rounds.all(), 1):
        if round_.number != number:
            return Fault(f"Round {number} is missing.")
    for ply, move in enumerate(match.moves.all()):
        if move.ply != ply:
            return Fault(f"The move at ply {ply} is missing.")
    return None


def _record_of(match: Match) -> Record:
    cuts = [seat.cut for seat in match.seats.all()]
    moves = [move.notation for move in match.moves.all()]
    rounds = [
        RecordedRound(
            dealer=round_.dealer,
            deck=round_.deck.split(),
            moves=moves[round_.plies.start : round_.plies.stop],
            points=round_.points,
        )
        for round_ in match.rounds.all()
    ]
    cut = join_cuts(cuts)
    return Record(
        match.rules,
        match.seal,
        match.secret,
        cut,
        cuts,
        rounds,
        match.winner,
        match.left_by if match.is_forfeit else None,
        match.is_rated,
    )


def _check_carried(audit: Audit, match: Match) -> None:
    """A record has no need of them, but the next round is dealt from the stored ones."""
    for round_, played in zip(match.rounds.all(), audit.rounds, strict=False):
        due = list(played.score.carried) if played.score else []
        if (round_.carried or []) != due:
            audit.flag(f"Round {round_.number}'s carried points are wrong: its moves leave {due}.")


def _check_moves(audit: Audit, match: Match) -> None:
    turns = [turn for played in audit.rounds for turn in played.replay.turns]
    moves = match.moves.all()
    if len(moves) > len(turns):
        audit.flag(f"The move at ply {len(turns)} belongs to no round.")
    for move, turn in zip(moves, turns, strict=False):
        if move.seat != turn.seat:
            audit.flag(f"The move at ply {move.ply} is seat {turn.seat}'s, not seat {move.seat}'s.")
        if move.notation != engine.write_move(turn.move):
            audit.flag(f"The move at ply {move.ply} is not written as the site writes it.")


def _check_status(audit: Audit, match: Match) -> None:
    is_played_out = audit.winner is not None and audit.forfeited_by is None
    if match.daily_id:
        is_played_out = audit.score is not None
    if is_played_out:
        possible = [Status.COMPLETED]
    else:
        possible = [Status.LIVE if audit.rounds else Status.WAITING, Status.ABANDONED]
    if match.status not in possible:
        audit.flag(f"The status is {match.status}, but by the moves it is {' or '.join(possible)}.")
    if match.is_over != (match.ended_at is not None):
        audit.flag("The time of ending does not fit the status.")
    if match.is_over != bool(match.ending) or is_played_out != (match.ending == Ending.PLAYED_OUT):
        audit.flag(f"The ending is {match.ending!r}, which does not fit the moves or the status.")
    if match.game != game_of(match.rules):
        audit.flag(f"The game is {match.game}, but the settings make it {game_of(match.rules)}.")


def _check_terms(audit: Audit, match: Match) -> None:
    seats = match.seats.all()
    if match.daily:
        cut = join_cuts(seat.cut for seat in seats)
        if (match.secret, cut) != (match.daily.secret, match.daily.date.isoformat()):
            audit.flag(f"The secret and the cut are not those of the deal of {match.daily}.")
    if any(seat.daily_try not in (None, match.daily_id) for seat in seats):
        audit.flag("A seat counts as a try at a day whose cards it was not dealt.")
    is_compared = match.is_rated or any(seat.daily_try for seat in seats)
    if is_compared and any(seat.is_aided or seat.stand_in_moves for seat in seats):
        audit.flag("A rated match or a day's try was played with help.")


def _check_seat(audit: Audit, match: Match, seat: Seat) -> None:
    endings = [played.replay.state for played in audit.rounds if played.score]
    piles = [state.piles[seat.number] for state in endings]
    due: dict[str, int | str | None] = {
        "sweeps": sum(state.sweeps[seat.number] for state in endings),
        "big_cassinos": sum(bool(pile & BIG_CASSINO) for pile in piles),
        "little_cassinos": sum(bool(pile & LITTLE_CASSINO) for pile in piles),
    }
    if audit.rounds:
        due["opposition"] = _opposition(match, seat)
    side = match.rules.side_of(seat.number)
    if match.daily_id:
        due["margin"] = margin_of(audit.score.points, side) if audit.score else None
    if audit.forfeited_by is not None:
        loser = match.rules.side_of(audit.forfeited_by)
        due["result"] = {loser: Result.LOST.value, audit.winner: Result.WON.value}.get(side, "")
    elif audit.winner is not None:
        due["result"] = (Result.WON if side == audit.winner else Result.LOST).value
    else:
        has_left = bool(endings) and match.left_by in match.rules.seats_of(side)
        due["result"] = Result.LOST.value if has_left else ""
    if match.is_over:
        share = len(match.moves.all()) / match.rules.players
        due["was_mostly_stand_in"] = 2 * seat.stand_in_moves > share
    marked = sum(move.by_stand_in and move.seat == seat.number for move in match.moves.all())
    if marked > seat.stand_in_moves:
        audit.flag(f"Seat {seat.number} has more moves marked as a stand-in's than it counts.")
    for column, value in due.items():
        if (stored := getattr(seat, column)) != value:
            audit.flag(f"Seat {seat.number}'s {column} should be {value!r}, not {stored!r}.")


def _opposition(match: Match, seat: Seat) -> str:
    state = MatchState(match, list(match.seats.all()))
    levels = [rival.level for rival in state.rivals_of(seat) if rival.level]
    if match.has_old_results and levels:
        return max(levels, key=mina.LEVELS.index)
    return state.opposition_to(seat)
