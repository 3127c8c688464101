"""`cassino engine`: the rules and Mina, one JSON object a line. See docs/engine.md."""

import json
from collections.abc import Callable, Iterator
from itertools import islice
from typing import IO, Any, TypeAlias

from game import engine, mina
from game.engine import CassinoError, Replay, Rules
from game.engine.errors import quoted
from game.engine.positions import read_carried, read_scores, read_seat, read_stack, write_carried
from game.engine.words import listed

Message: TypeAlias = dict[str, Any]

MAX_LINE_BYTES = 1 << 20
MAX_MOVES = 10_000


def replies(requests: IO[bytes]) -> Iterator[str]:
    """One reply for each line of the stream, whatever the line holds."""
    while line := requests.readline(MAX_LINE_BYTES + 1):
        try:
            if len(line) > MAX_LINE_BYTES:
                _skip_rest_of(line, requests)
                raise CassinoError("too_long", f"A line may hold {MAX_LINE_BYTES:,} bytes at most.")
            reply = answer(_decode(line))
        except CassinoError as refusal:
            reply = {"error": refusal.code, "message": refusal.message}
        yield json.dumps(reply)


def answer(request: object) -> Message:
    if not isinstance(request, dict):
        raise _bad_request("A request must be a JSON object.")
    op = _required(request, "op")
    if not isinstance(op, str) or op not in _OPS:
        raise CassinoError("bad_op", f"The op must be {listed(_OPS, 'or')}, not {quoted(op)}.")
    return _OPS[op](request)


def _deal(request: Message) -> Message:
    rules = Rules.from_dict(request.get("rules", {}))
    state = engine.open_round(
        rules,
        deck=read_stack(_required(request, "deck"), "deck"),
        dealer=read_seat(_required(request, "dealer"), "dealer", rules),
        scores=read_scores(request.get("scores", [0] * rules.sides), rules),
        carried=read_carried(request, rules),
    )
    return {"position": engine.write_position(state)}


def _moves(request: Message) -> Message:
    state = engine.read_position(_required(request, "position"))
    moves = list(islice(engine.legal_moves(state), MAX_MOVES + 1))
    if len(moves) > MAX_MOVES:
        raise CassinoError("too_many_moves", f"There are more than {MAX_MOVES:,} legal moves.")
    return {"moves": [engine.write_move(move) for move in moves]}


def _play(request: Message) -> Message:
    state = _replay(request, _required(request, "moves")).state
    reply: Message = {"position": engine.write_position(state)}
    if state.is_over:
        score = engine.score_round(state)
        reply["score"] = {
            "points": score.points,
            "totals": score.totals,
            "winner": score.winner,
            **write_carried(score.carried),
        }
    return reply


def _choose(request: Message) -> Message:
    level, seed = request.get("level", mina.DEFAULT_LEVEL), request.get("seed", 0)
    if not isinstance(level, str):
        raise _bad_request("The level must be a name, such as 'casual'.")
    if type(seed) is not int:
        raise _bad_request("The seed must be a whole number.")
    view = _replay(request, request.get("moves", [])).view()
    return {"move": engine.write_move(mina.choose(view, level, seed))}


_OPS: dict[str, Callable[[Message], Message]] = {
    "deal": _deal,
    "moves": _moves,
    "play": _play,
    "choose": _choose,
}


def _replay(request: Message, moves: object) -> Replay:
    if not isinstance(moves, list):
        raise _bad_request("The moves must be a list.")
    return Replay(engine.read_position(_required(request, "position"))).play_all(moves)


def _decode(line: bytes) -> object:
    try:
        return json.loads(line)
    except (ValueError, RecursionError):
        raise CassinoError("bad_json", "The line is not JSON that can be read.") from None


def _skip_rest_of(line: bytes, requests: IO[bytes]) -> None:
    while line and not line.endswith(b"\n"):
        line = requests.readline(MAX_LINE_BYTES)


def _required(request: Message, field: str) -> object:
    if field not in request:
        raise _bad_request(f"The request needs the field '{field}'.")
    return request[field]


def _bad_request(message: str) -> CassinoError:
    return CassinoError("bad_request", message)
