"""Who can enter the arena: a level of Mina's, or an outside program that answers `choose`."""

import json
import shlex
import shutil
import subprocess
import time
from contextlib import suppress
from typing import NamedTuple, Protocol

from game import mina
from game.engine import (
    CassinoError,
    Move,
    Replay,
    State,
    check,
    parse_move,
    words,
    write_move,
    write_position,
)
from game.engine.errors import quoted

BUILT_IN = (*mina.LEVELS, *mina.BASELINES)

_SECONDS_TO_QUIT = 2


class ArenaError(CassinoError):
    """A player that cannot be started, or that does not answer with a legal move."""


class Answer(NamedTuple):
    move: Move
    seconds: float


class Contestant(Protocol):
    def answer(self, opening: State, replay: Replay, seed: int) -> Answer: ...
    def close(self) -> None: ...


class Level(NamedTuple):
    """Timed by the processor's clock, which other work on the machine does not advance."""

    name: str

    def answer(self, opening: State, replay: Replay, seed: int) -> Answer:
        started = time.thread_time()
        move = mina.choose(replay.view(), self.name, seed)
        return Answer(move, time.thread_time() - started)

    def close(self) -> None:
        """A level holds nothing open."""


class Program:
    """Timed by the wall clock. It is sent the whole opening position, and trusted not to peek."""

    def __init__(self, command: str) -> None:
        self._command = command
        try:
            self._process = subprocess.Popen(
                shlex.split(command), stdin=subprocess.PIPE, stdout=subprocess.PIPE
            )
        except OSError as error:
            raise self._fault(f"could not be started: {error.strerror}") from None

    def answer(self, opening: State, replay: Replay, seed: int) -> Answer:
        request = {
            "op": "choose",
            "position": write_position(opening),
            "moves": [write_move(turn.move) for turn in replay.turns],
            "level": "expert",
            "seed": seed,
        }
        started = time.perf_counter()
        line = self._exchange(json.dumps(request))
        seconds = time.perf_counter() - started
        return Answer(self._read_move(line, replay.state), seconds)

    def close(self) -> None:
        with suppress(subprocess.TimeoutExpired):
            self._process.communicate(timeout=_SECONDS_TO_QUIT)
        self._process.kill()
        self._process.wait()

    def _exchange(self, request: str) -> str:
        requests, replies = self._process.stdin, self._process.stdout
        assert requests is not None
        assert replies is not None
        with suppress(BrokenPipeError):
            requests.write(f"{request}\n".encode())
            requests.flush()
            if line := replies.readline():
                return line.decode(errors="replace").strip()
        raise self._fault("stopped without answering")

    def _read_move(self, line: str, state: State) -> Move:
        try:
            text = json.loads(line)["move"]
        except (ValueError, KeyError, TypeError):
            raise self._fault(f"answered with no move: {line[:200]!r}") from None
        try:
            move = parse_move(text, state.hand)
            check(state, move)
        except CassinoError as refusal:
            raise self._fault(f"played {quoted(text)}: {refusal.message.rstrip('.')}") from None
        return move

    def _fault(self, what: str) -> ArenaError:
        return ArenaError("bad_player", f"The program {self._command!r} {what}.")


def check_name(name: str) -> None:
    """Catch a misspelt level before any match starts."""
    with suppress(ValueError, IndexError):
        if name in BUILT_IN or shutil.which(shlex.split(name)[0]):
            return
    levels = words.listed(BUILT_IN, "or")
    raise ArenaError("bad_player", f"{name!r} is neither a program nor a level ({levels}).")


def enter(name: str) -> Contestant:
    return Level(name) if name in BUILT_IN else Program(name)
