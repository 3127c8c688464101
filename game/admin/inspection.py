"""A match as staff see it. Everything is drawn from the audit, which survives a damaged match."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from django.urls import reverse

from game.audits.records import Audit, PlayedRound
from game.engine import BadRules, Replay
from game.games import notes_on
from game.models import MOVES_A_ROUND, Match, Move, Seat
from game.models.daily import has_ended
from game.pages.table.presenters.board import Board
from game.pages.table.presenters.felt import ShownCard, hand_of
from game.pages.table.presenters.sheets import Sheet, sheet_of
from game.players import Player
from game.wording.narration import Line, line_of
from game.wording.text import names_of, side_names


class MoveNumber(NamedTuple):
    """A point in a match: after so many moves of a round."""

    round_number: int
    moves: int


class LoggedMove(NamedTuple):
    line: Line
    stored: Move
    url: str
    is_current: bool


class RoundLog(NamedTuple):
    """A round, told in full."""

    number: int
    url: str
    moves: list[LoggedMove]
    sheet: Sheet | None


class SeatCards(NamedTuple):
    name: str
    hand: list[ShownCard]
    """Empty while the cards are hidden."""
    backs: range
    pile: int
    sweeps: int
    is_dealer: bool
    is_to_move: bool


class StaffTable(NamedTuple):
    board: Board
    last_move: Line | None
    seats: list[SeatCards]
    stock: list[ShownCard]


@dataclass
class Inspection:
    match: Match
    audit: Audit
    viewers: tuple[Player, ...]
    """The member of staff, as a user and as their browser's guest."""
    asked_for: MoveNumber | None = None
    is_revealed: bool = False
    """Staff have asked for the hidden cards of a live match, or of a day not yet over."""

    @cached_property
    def is_day_to_play(self) -> bool:
        """Then no card is shown at all, since anyone's moves give the day's deal away."""
        day = self.match.daily_id
        if day is None or has_ended(day):
            return False
        tries = Seat.objects.finished_tries().filter(daily_try=day)
        return not any(tries.of(viewer).exists() for viewer in self.viewers)

    @property
    def refusal(self) -> str:
        """Why the viewer may not see the hidden cards, whatever their permissions."""
        if self.is_day_to_play:
            return (
                "This day’s cards stay hidden until you have finished your own try,"
                " or the date has ended everywhere."
            )
        # A seat that was sent to another browser may still be theirs.
        is_seated = any(
            seat.is_held_by(viewer) or seat.former_holder == viewer.key
            for seat in self.match.seats.all()
            for viewer in self.viewers
        )
        if is_seated and not self.match.is_over:
            return "You have played in this match, so its cards stay hidden until it is over."
        return ""

    @property
    def shows_cards(self) -> bool:
        return self.match.is_revealed or self.is_revealed

    @cached_property
    def names(self) -> list[str]:
        return names_of(list(self.match.seats.all()))

    @property
    def faults(self) -> list[str]:
        return [fault.told(with_evidence=self.shows_cards) for fault in self.audit.faults]

    @property
    def game(self) -> str:
        name = self.match.get_game_display()
        try:
            rules = self.match.rules
        except BadRules:
            return name
        return ", ".join([f"{name} to {rules.target}", *notes_on(rules)])

    @property
    def standing(self) -> list[tuple[str, int, bool]]:
        """Each side's name and score by the replay, and whether it has won."""
        if self.audit.score is None:
            return []
        sides = zip(side_names(self.match.rules, self.names), self.audit.score.totals, strict=True)
        return [(name, total, n == self.audit.winner) for n, (name, total) in enumerate(sides)]

    @cached_property
    def move_numbers(self) -> list[MoveNumber]:
        return [
            MoveNumber(played.number, moves)
            for played in self.audit.rounds
            for moves in range(len(played.replay.turns) + 1)
        ]

    @property
    def move_number(self) -> MoveNumber:
        """A match that is over opens at its first deal, and any other as it stands."""
        return self.asked_for or self.move_numbers[0 if self.match.is_over else -1]

    @property
    def url(self) -> str:
        return self._url_of(self.move_number)

    @property
    def steps(self) -> dict[str, str]:
        """Where each button leads, or blank if nowhere."""
        here, last = self.move_numbers.index(self.move_number), len(self.move_numbers) - 1
        places = {"First": 0, "Previous": here - 1, "Next": here + 1, "Last": last}
        return {
            label: self._url_of(self.move_numbers[place])
            if 0 <= place <= last and place != here
            else ""
            for label, place in places.items()
        }

    @property
    def table(self) -> StaffTable:
        replay = self.audit.rounds[self.move_number.round_number - 1].after(self.move_number.moves)
        stock = replay.state.stock if self.shows_cards else ()
        return StaffTable(
            # The page takes only the felt from this board, and every seat sees the same felt.
            board=Board(replay.view()._replace(hand=0), self.names),
            last_move=line_of(replay.turns[-1], self.names, self.match.rules)
            if replay.turns
            else None,
            seats=[self._seat_cards(replay, seat) for seat in range(len(self.names))],
            stock=[shown for card in stock for shown in hand_of(replay.state, card)],
        )

    @property
    def round_log(self) -> RoundLog:
        """Of the round that is on the table."""
        return self._round_log(self.audit.rounds[self.move_number.round_number - 1])

    @property
    def round_urls(self) -> dict[int, str]:
        return {one.number: self._url_of(MoveNumber(one.number, 0)) for one in self.audit.rounds}

    @property
    def unplayed(self) -> list[Move]:
        """The stored moves that the replay did not reach."""
        reached = sum(len(played.replay.turns) for played in self.audit.rounds)
        return list(self.match.moves.all())[reached:] if self.shows_cards else []

    def _seat_cards(self, replay: Replay, seat: int) -> SeatCards:
        state = replay.state
        return SeatCards(
            name=self.names[seat],
            hand=hand_of(state, state.hands[seat]) if self.shows_cards else [],
            backs=range(0 if self.shows_cards else state.hands[seat].bit_count()),
            pile=state.piles[seat].bit_count(),
            sweeps=state.sweeps[seat],
            is_dealer=seat == state.dealer,
            is_to_move=seat == state.turn and not state.is_over,
        )

    def _round_log(self, played: PlayedRound) -> RoundLog:
        stored = list(self.match.moves.all())[(played.number - 1) * MOVES_A_ROUND :]
        moves = []
        for count, (turn, move) in enumerate(zip(played.replay.turns, stored, strict=False), 1):
            move_number = MoveNumber(played.number, count)
            line = line_of(turn, self.names, self.match.rules)
            moves.append(
                LoggedMove(line, move, self._url_of(move_number), move_number == self.move_number)
            )
        sheet = sheet_of(played.replay, played.number, self.names) if played.score else None
        return RoundLog(played.number, self._url_of(MoveNumber(played.number, 0)), moves, sheet)

    def _url_of(self, move_number: MoveNumber) -> str:
        return reverse("admin:game_match_move", args=[self.match.id, *move_number])
