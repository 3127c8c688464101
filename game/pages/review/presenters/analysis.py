"""What if? A position of a finished match, its moves ranked, and a line played on from it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from django.urls import reverse
from django.utils.translation import gettext as _

from game.engine import CassinoError, Move, Replay, check, parse_move
from game.engine.selections import NOTHING, Selection
from game.mina.advice.review import Grade, Moment, grade_of
from game.mina.advice.review.grading import experts_move
from game.mina.advice.review.ranking import OpenHands, leads_of, ranking_of
from game.models import MOVES_A_ROUND, Round
from game.pages.learn.exercise import Feedback
from game.pages.learn.memory import Memory, memory_of
from game.pages.learn.play_out import Playout, PlayOutExercise
from game.pages.review.addresses import Address
from game.pages.review.presenters.choices import Choice, place_of
from game.pages.review.presenters.listing import MoveList, move_list_of
from game.pages.review.presenters.report import Report
from game.web.numbers import signed
from game.wording.sentences import refusal_text
from game.wording.text import marked, names_of

# Each reply to a move is a request, which shows its grade again.
_grade_of = lru_cache(64)(grade_of)


@dataclass
class Analysis(PlayOutExercise):
    report: Report
    address: Address
    priced: Move | None = None
    """A move that was asked about, in a round whose cards must stay back."""

    page_template = "review/analysis.html"
    partial_template = "review/_analysis.html"
    panel_scrolls = True

    @property
    def round(self) -> Round:
        return self.report.state.rounds[self.address.ply // MOVES_A_ROUND]

    @property
    def round_number(self) -> int:
        return self.round.number

    @property
    def place(self) -> str:
        return place_of(self.address.ply)

    @property
    def can_play_on(self) -> bool:
        return self.report.state.match.can_open_hands

    @cached_property
    def start(self) -> Replay:
        return self.report.state.replay_before(self.round, self.address.ply)

    @property
    def moves(self) -> Sequence[Move]:
        return self.address.line

    @cached_property
    def real_moves(self) -> list[Move]:
        turns = self.report.state.replay_of(self.round).turns
        return [turn.move for turn in turns[len(self.start.turns) :]]

    @property
    def names(self) -> Sequence[str]:
        return names_of(self.report.state.seats, self.report.seat.number)

    @property
    def ply(self) -> int:
        return self.address.ply + len(self.moves)

    def follow(self, line: str) -> str:
        """Play as much of an address's line as can be. Returns why the rest can't."""
        for text in filter(str.strip, line.split(",", MOVES_A_ROUND)):
            replay = self.replay
            if replay.state.is_over or not self.can_play_on:
                return _("The line in that address goes further than can be played.")
            try:
                check(replay.state, move := parse_move(text, replay.state.hand))
            except CassinoError as error:
                facts = {"reason": refusal_text(error)}
                return _("The line in that address stops here. %(reason)s") % facts
            self.play(move)
        return ""

    def play(self, move: Move) -> None:
        if self.can_play_on:
            self.address = self.address._replace(line=(*self.moves, move))
        else:
            self.priced = move

    def reply(self) -> None:
        self.play(experts_move(self.replay.view(), self.ply))

    # What is said.

    def pose(self, selection: Selection = NOTHING, refusal: str = "") -> Feedback:
        is_own_move = self.moves and self.replay.turns[-1].seat == self.seat
        return replace(super().pose(selection, refusal), is_graded=bool(is_own_move))

    @property
    def thinking(self) -> str:
        return _("The expert is thinking…")

    @property
    def task(self) -> tuple[str, list[str]]:
        if self.moves or self.priced:
            return self._verdict()
        if self.address.hides_moves and self.stored_grade:
            choice = self.report.choice_at(self.address.ply)
            if choice.verdict.is_fault:
                return _("Find a better move"), [f"{choice.played} {choice.price}"]
            return _("Find the best move"), [choice.played]
        if not self.can_play_on:
            remark = _("Others can still play these cards, so a move is priced but not played.")
        elif self.seat != self.report.seat.number:
            remark = _("You are playing for %(name)s, whose hand and lead these are.")
        else:
            remark = _("Play any move. The expert takes the other seats.")
        return _("What if?"), [remark % {"name": marked(self.names[self.seat])}]

    def _verdict(self) -> tuple[str, list[str]]:
        """On the player's latest move, as a review would give it."""
        made = self._moves_before_latest
        before = self.after(self.moves[:made])
        moment = Moment(self.address.ply + made, before.view(), self.priced or self.moves[made])
        if not made and self.stored_grade:
            choice = self.report.choice_at(moment.ply).instead(moment.move)
        else:
            choice = Choice(moment, _grade_of(moment), self.names)
        (lead,) = leads_of(moment.view, moment.ply, self._hands_in(before), [moment.move])
        if self.shows_hands:
            figure = _("Lead, with these hands: %(lead)s.")
        else:
            figure = _("Expected lead: %(lead)s.")
        said = [choice.played, figure % {"lead": signed(lead, 1)}]
        if not made and [moment.move] == self.real_moves[:1]:
            said.insert(1, _("That is the move of the match."))
        if choice.verdict.is_fault:
            said += [choice.price, choice.drawback]
        return choice.verdict_name, [" ".join(said)]

    @property
    def stored_grade(self) -> Grade | None:
        return self.report.own_grades.get(self.address.ply)

    @property
    def move_list(self) -> MoveList:
        replay, stored = self.replay, None if self.moves else self.stored_grade
        is_as_played = self.real_moves[: len(self.moves)] == list(self.moves)
        played = next(iter(self.real_moves[len(self.moves) :]), None) if is_as_played else None
        view, experts = replay.view(), stored.best if stored else None
        ranking = ranking_of(view, self.ply, self._hands_in(replay), experts, played)
        return move_list_of(view, ranking, played)

    @property
    def memory(self) -> Memory:
        return memory_of(self.board(), self._hands_in(self.replay))

    @property
    def shows_hands(self) -> bool:
        return self.address.has_open_hands and self.can_play_on

    def _hands_in(self, replay: Replay) -> OpenHands:
        return replay.state.hands if self.shows_hands else None

    @property
    def real_playout(self) -> Playout | None:
        is_over = self.after(self.real_moves).state.is_over
        return self.playout_of(self.real_moves) if is_over else None

    @property
    def ending(self) -> tuple[str, str]:
        own, real = self.own_playout, self.real_playout
        if real is None:
            return _("Round over"), _("The match ended before this round did.")
        if own.lead == real.lead:
            heading = _("The same as in the match")
        else:
            is_better = own.lead > real.lead
            heading = _("Better than in the match") if is_better else _("Worse than in the match")
        places = int(self.start.state.rules.sides > 2)
        facts = {"here": signed(own.lead, places), "real": signed(real.lead, places)}
        return heading, _("The round’s lead is %(here)s here, and was %(real)s.") % facts

    # Where it leads.

    @property
    def url(self) -> str:
        return self.address.url

    @property
    def query(self) -> dict[str, str]:
        return self.address.query

    @property
    def _moves_before_latest(self) -> int:
        """Before the player's own latest, that is."""
        turns = self.replay.turns[len(self.start.turns) :]
        return max((made for made, turn in enumerate(turns) if turn.seat == self.seat), default=0)

    @property
    def back(self) -> Address:
        return self.address._replace(line=self.address.line[: self._moves_before_latest])

    @property
    def restart(self) -> Address:
        return self.address._replace(line=())

    @property
    def with_hands_turned(self) -> Address:
        return self.address._replace(has_open_hands=not self.address.has_open_hands)

    @property
    def with_moves_shown(self) -> Address:
        return self.address._replace(hides_moves=False)

    @property
    def next_fault(self) -> Address | None:
        ply = self.report.fault_after(self.address.ply)
        return None if ply is None else self.restart._replace(ply=ply, hides_moves=True)

    @property
    def review_url(self) -> str:
        """The place that the player came from."""
        ply = self.address.ply
        place = f"move-{ply + 1}" if self.stored_grade else "choices-title"
        if self.address.is_from_costliest and ply in self.report.costliest_plies:
            place = f"decision-{ply + 1}"
        seat = self.report.seat
        query = ({"seat": seat.number} if seat.is_here else {}) | {"round": self.round_number}
        return reverse("review", args=[self.address.match_id], query=query, fragment=place)
