"""A match as one of its players sees it."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from game.engine import Kind, Move, write_move
from game.engine.selections import NOTHING, Selection
from game.engine.views import onlooker_view_of
from game.lessons.ideas import Idea
from game.match_state import MatchState, totals_of
from game.mina import Hint
from game.models import Match, Member, Round, Seat
from game.pages.table.presenters.board import Board, PublicBoard
from game.pages.table.presenters.notes import Note, note_for
from game.pages.table.presenters.preview import Actions, Preview, preview_of, with_lone_card
from game.pages.table.presenters.results import FinalResult, final_result_for
from game.pages.table.presenters.seats import Plate, plates_of
from game.pages.table.presenters.sheets import Sheet, sheet_of
from game.pages.table.presenters.slow import SlowPlay, slow_play_at
from game.pages.table.presenters.talk import Talk, talk_at
from game.services.matches.playing import may_undo
from game.wording import narration
from game.wording.cards import labels
from game.wording.sentences import advice_text
from game.wording.text import marked, names_of, unmarked


class Phase(StrEnum):
    YOUR_TURN = "your-turn"
    HANDOVER = "handover"
    WAITING = "waiting"
    ROUND_OVER = "round-over"
    MATCH_OVER = "match-over"


_TITLES = {
    Phase.YOUR_TURN: gettext_lazy("Your turn"),
    Phase.WAITING: gettext_lazy("Waiting"),
    Phase.ROUND_OVER: gettext_lazy("Round over"),
    Phase.MATCH_OVER: gettext_lazy("Match over"),
}
_HINTS = {
    Kind.CAPTURE: gettext_lazy("Hint: capture, with %(cards)s."),
    Kind.BUILD: gettext_lazy("Hint: build, with %(cards)s."),
    Kind.TRAIL: gettext_lazy("Hint: trail, with %(cards)s."),
}


@dataclass(frozen=True)
class Remark:
    """The answer to a hint, an undo or a refused move, with the selection that goes with it."""

    selection: Selection
    message: str
    suggestion: Move | None = None
    is_undo: bool = False
    tip: str = ""

    @property
    def tone(self) -> str:
        return "hint" if self.suggestion else "ready" if self.is_undo else "warning"

    @property
    def notation(self) -> str:
        return write_move(self.suggestion) if self.suggestion else ""

    @property
    def spoken(self) -> str:
        move = self.suggestion
        selected = _HINTS[move.kind] % {"cards": labels(move.cards)} if move else ""
        return narration.spoken(f"{selected} {self.message} {self.tip}".strip())


@dataclass(frozen=True)
class Table:
    match: Match
    seat: Seat
    ply: int
    undos: int
    may_undo: bool
    round_number: int
    phase: Phase
    is_awaited: bool
    """It is this seat's turn, even if its last score sheet is still on show."""
    notice: str
    computer_to_move: bool
    absentee: Seat | None
    next_here: str
    """At a shared device, the name of the person there who is to move."""
    board: PublicBoard
    plates: list[Plate]
    preview: Preview
    remark: Remark | None
    sheet: Sheet | None
    ending: FinalResult | None
    talk: Talk | None
    slow: SlowPlay | None
    note: Note | None
    keeps_note: bool
    """The last turn's note stays while the others play, so that the cards don't shift."""

    @property
    def title(self) -> str:
        if self.next_here:
            return _("%(name)s’s turn") % {"name": self.next_here}
        return str(_TITLES[Phase.YOUR_TURN if self.is_awaited else self.phase])

    @property
    def actions(self) -> Actions:
        suggestion = self.remark.suggestion if self.remark else None
        has_builds = self.board.view.rules.in_force.has_builds
        return Actions(self.preview, suggestion, self.phase is Phase.YOUR_TURN, has_builds)

    @property
    def is_removed(self) -> bool:
        """From the room, in the middle of this match."""
        if not (self.match.is_in_room and self.is_in_play):
            return False
        members = Member.objects.of(self.seat.holder)
        return members.filter(room=self.match.room_id, is_removed=True).exists()

    @property
    def series(self) -> str:
        """Each player's wins so far, the viewer's first and then clockwise."""
        wins = [plate.series_wins for plate in self.plates]
        return "" if None in wins else "–".join(map(str, wins))

    @property
    def is_in_play(self) -> bool:
        return self.phase in (Phase.YOUR_TURN, Phase.HANDOVER, Phase.WAITING)

    @property
    def is_covered(self) -> bool:
        return not isinstance(self.board, Board)

    @property
    def announcement(self) -> str:
        if self.remark and self.remark.is_undo and isinstance(self.board, Board):
            return f"{self.remark.spoken} {self.board.position}"
        if self.remark:
            return self.remark.spoken
        if self.phase is Phase.HANDOVER:
            return unmarked(f"{self.board.news} {self.title}.").strip()
        parts = [
            self.board.position
            if self.next_here and isinstance(self.board, Board)
            else self.board.news
        ]
        if self.sheet:
            parts.append(self.sheet.summary)
        if self.ending:
            parts += [f"{said}." for said in (self.ending.cause, self.ending.verdict) if said]
            parts += [f"{said}." for said in self.ending.stand_ins]
            parts.append(self.ending.offer)
        if self.phase is Phase.YOUR_TURN:
            parts.append(_("Your turn."))
            if self.note:
                parts.append(narration.spoken(str(self.note)))
        return unmarked(" ".join([*parts, self.notice])).strip()


def table_for(
    state: MatchState,
    seat: Seat,
    remark: Remark | None,
    untaught: Sequence[Idea] | None,
    *,
    is_for_mover: bool = False,
) -> Table:
    """`untaught` is None if the player wants no notes.

    A shared device is drawn as an onlooker sees it, unless this `is_for_mover`, who has asked.
    """
    match, seat = state.match, state.seats[seat.number]
    round_ = _round_on_show(state, seat)
    is_behind = round_ != state.rounds[-1]
    replay = state.replay_of(round_) if is_behind else state.replay
    mover = None if is_behind else state.mover

    player, is_device_shared = state.playing_as(seat), len(state.at_device_of(seat)) > 1
    is_awaited = state.mover == player and not seat.has_stand_in
    phase, names = _phase(match, player, mover), names_of(state.seats, seat.number)
    if is_device_shared and phase is Phase.YOUR_TURN and not is_for_mover:
        phase = Phase.HANDOVER
    notice, stand_in_turns = _notice(state, seat, is_behind=is_behind), state.stand_in_turns(round_)
    preview, note = _waiting(None if is_awaited else mover, notice), None
    if is_device_shared and phase is not Phase.YOUR_TURN:
        public = onlooker_view_of(replay.state, replay.turns)
        board = PublicBoard(public, names, stand_in_turns=stand_in_turns)
    else:
        view, selection = replay.view(player.number), remark.selection if remark else NOTHING
        if phase is Phase.YOUR_TURN:
            selection = with_lone_card(view, selection)
            preview = preview_of(view, selection)
        board = Board(view, names, selection, stand_in_turns=stand_in_turns)
        if untaught and mover and not seat.has_stand_in:
            note = note_for(view, names, untaught)
    plates = plates_of(board.view, state.seats, names, totals_of(state.rounds, match.rules.sides))
    slow = slow_play_at(state, player)
    return Table(
        match=match,
        seat=seat,
        ply=round_.plies.start + len(replay.turns),
        undos=state.undos,
        may_undo=may_undo(state, seat),
        round_number=round_.number,
        phase=phase,
        is_awaited=is_awaited,
        next_here=str(player) if is_awaited and is_device_shared else "",
        notice=notice,
        computer_to_move=bool(mover and _asks_for(state, seat, mover)),
        absentee=state.absentee(seat),
        board=board,
        plates=plates if mover else [plate._replace(is_to_move=False) for plate in plates],
        preview=preview._replace(message=remark.message, tone=remark.tone, tip=remark.tip)
        if remark
        else preview,
        remark=remark,
        sheet=sheet_of(replay, round_.number, names, seat.number) if board.view.is_over else None,
        ending=final_result_for(state, seat) if match.is_over else None,
        talk=talk_at(state, names, away_since=slow.away_since if slow and slow.missed else None),
        slow=slow,
        note=note,
        keeps_note=untaught is not None and phase is Phase.WAITING and not is_device_shared,
    )


def hint_remark(hint: Hint) -> Remark:
    return Remark(Selection.of(hint.move), advice_text(hint.reason), hint.move)


def _round_on_show(state: MatchState, seat: Seat) -> Round:
    """Each player keeps the last score sheet until they dismiss it, whoever has dealt since."""
    *earlier, latest = state.rounds
    has_unread_sheet = seat.sheets_read < len(earlier)
    return earlier[-1] if has_unread_sheet and state.mover else latest


def _asks_for(state: MatchState, seat: Seat, mover: Seat) -> bool:
    """Someone who comes back must have time to take their seat, so the others ask for its move."""
    if mover.device == seat.device and seat.has_stand_in:
        return all(other.is_computer_played for other in state.seats)
    return mover.is_computer_played


def _phase(match: Match, seat: Seat, mover: Seat | None) -> Phase:
    if match.is_over:
        return Phase.MATCH_OVER
    if mover is None:
        return Phase.ROUND_OVER
    return Phase.YOUR_TURN if mover == seat and not seat.has_stand_in else Phase.WAITING


def _notice(state: MatchState, seat: Seat, *, is_behind: bool) -> str:
    """What the other people's comings and goings mean for this seat."""
    if seat.has_stand_in and not state.match.is_over:
        return _("The computer is playing your seat.")
    if is_behind:
        facts = {"number": len(state.rounds)}
        if state.mover in state.at_device_of(seat):
            return _("Round %(number)d has begun, and it is your turn.") % facts
        return _("Round %(number)d has begun.") % facts
    if absentee := state.absentee(seat):
        name = marked(absentee)
        return _("%(name)s seems to be away. You can keep waiting.") % {"name": name}
    return ""


def _waiting(mover: Seat | None, notice: str) -> Preview:
    if notice or mover is None:
        return Preview(notice, "ready")
    if mover.has_stand_in:
        sentence = _("The computer is playing for %(name)s…")
    else:
        sentence = _("%(name)s is thinking…") if mover.level else _("Waiting for %(name)s…")
    return Preview(sentence % {"name": marked(mover)})
