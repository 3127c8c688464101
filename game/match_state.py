"""A match as it stands: its rows, read together, and the replay of its current round."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache, reduce
from typing import Self
from uuid import UUID

from game import engine, mina
from game.engine import Replay, State
from game.mina.advice.review import Moment, moments_of
from game.models import MOVES_A_ROUND, PEOPLE, Match, Move, Round, Seat, Status
from game.players import Player

# From the weakest up. People count as just short of the strong level.
_OPPOSITION = (*mina.LEVELS[:2], PEOPLE, *mina.LEVELS[2:])

# Every request replays its round, and most moves are common ones.
_parse_move = lru_cache(1 << 13)(engine.parse_move)


@dataclass
class MatchState:
    """What services change and pages show. Its rounds and moves are read when first used."""

    match: Match
    seats: list[Seat]
    stand_in_plies: set[int] = field(default_factory=set, init=False)
    """The moves that a stand-in made, in the rounds that have been replayed."""

    @classmethod
    def load(cls, match_id: UUID) -> Self:
        match = Match.objects.load(match_id)
        return cls(match, Seat.objects.load(match))

    @cached_property
    def rounds(self) -> list[Round]:
        return Round.objects.load(self.match)

    @cached_property
    def replay(self) -> Replay:
        """The latest round. It holds hidden cards, so pass on only a seat's view of it."""
        return self.replay_of(self.rounds[-1])

    @property
    def ply(self) -> int:
        """How many moves have been played."""
        return self.rounds[-1].plies.start + len(self.replay.turns)

    @property
    def undos(self) -> int:
        """An undo lets a ply come round again, so a request names this count with its ply."""
        return sum(seat.undos_used for seat in self.seats)

    @property
    def mover(self) -> Seat | None:
        if self.match.status != Status.LIVE or self.replay.state.is_over:
            return None
        return self.seats[self.replay.state.turn]

    @property
    def open_seats(self) -> list[Seat]:
        is_waiting = self.match.status == Status.WAITING
        return [seat for seat in self.seats if seat.is_open and is_waiting]

    @property
    def awaited_seats(self) -> list[Seat]:
        """The deal waits for these: open seats, and those whose holders have not yet cut."""
        is_waiting = self.match.status == Status.WAITING
        return [seat for seat in self.seats if is_waiting and (seat.is_open or seat.is_reserved)]

    def move_at(self, ply: int) -> engine.Move | None:
        if not self.rounds or ply >= self.ply:
            return None
        found = Move.objects.load(self.match, range(ply, ply + 1))
        return next((_parse_move(notation) for _, notation, _ in found), None)

    def absentee(self, seat: Seat) -> Seat | None:
        """The other person who has kept this seat waiting for the table's idle time."""
        mover = self.mover
        is_another_person = mover and mover.device != seat.device and not mover.is_computer_played
        return mover if is_another_person and self.match.is_idle else None

    def at_device_of(self, seat: Seat) -> list[Seat]:
        """This seat, and any that take turns with it at one device."""
        return [one for one in self.seats if one.device == seat.device]

    def playing_as(self, seat: Seat) -> Seat:
        """Whoever at this seat's device is to move, or else the seat itself."""
        mover = self.mover
        return mover if mover and mover.device == seat.device else seat

    def is_covered_for(self, seat: Seat) -> bool:
        """At a shared device, whether the player to move has yet to ask for their cards."""
        return len(self.at_device_of(seat)) > 1 and self.match.shown_ply != self.ply

    def rivals_of(self, seat: Seat) -> list[Seat]:
        side_of = self.match.rules.side_of
        return [rival for rival in self.seats if side_of(rival.number) != side_of(seat.number)]

    def opposition_to(self, seat: Seat) -> str:
        """The strongest on another side: a computer level, or people."""
        return max((rival.level or PEOPLE for rival in self.rivals_of(seat)), key=_OPPOSITION.index)

    def seat_of(self, player: Player) -> Seat | None:
        return next((seat for seat in self.seats if seat.is_held_by(player)), None)

    def opening_of(self, round_: Round) -> State:
        rules, earlier = self.match.rules, self.rounds[: round_.number - 1]
        scores, carried = totals_of(earlier, rules.sides), earlier[-1].carried if earlier else None
        return engine.open_round(rules, round_.cards, round_.dealer, scores, carried)

    def replay_of(self, round_: Round) -> Replay:
        replay = Replay(self.opening_of(round_))
        for ply, notation, by_stand_in in Move.objects.load(self.match, round_.plies):
            move = _parse_move(notation)
            # Stored moves are trusted, but a card from nowhere would corrupt the engine's sets.
            if not move.card & replay.state.hand:
                engine.check(replay.state, move)
            replay = replay.advance(move)
            if by_stand_in:
                self.stand_in_plies.add(ply)
        return replay

    def replay_before(self, round_: Round, ply: int) -> Replay:
        moves = (turn.move for turn in self.replay_of(round_).turns[: ply - round_.plies.start])
        return reduce(Replay.advance, moves, Replay(self.opening_of(round_)))

    def moments_of(self, round_: Round) -> Iterator[Moment]:
        """Each of its moves, with what its player could see."""
        return moments_of(self.opening_of(round_), self.replay_of(round_).turns, round_.plies.start)

    def moment_at(self, ply: int) -> Moment:
        moments = self.moments_of(self.rounds[ply // MOVES_A_ROUND])
        return next(moment for moment in moments if moment.ply == ply)

    def stand_in_turns(self, round_: Round) -> frozenset[int]:
        """Which turns of a round that has been replayed were a stand-in's, counted from 0."""
        return frozenset(
            ply - round_.plies.start for ply in self.stand_in_plies if ply in round_.plies
        )


def totals_of(rounds: Iterable[Round], sides: int) -> list[int]:
    """Each side's score from those of the rounds that are over."""
    points = [round_.points for round_ in rounds if round_.points]
    return [sum(by_side[side] for by_side in points) for side in range(sides)]


def margin_of(points: Sequence[int], side: int) -> int:
    """How far a side is ahead of the best of the rest."""
    return points[side] - max(one for other, one in enumerate(points) if other != side)
