"""A match in one line, for lists, and what leaving one would mean."""

from operator import add
from typing import NamedTuple

from django.utils.formats import date_format
from django.utils.translation import gettext as _

from game.engine import CassinoError, Replay
from game.engine.scoring import sure_points
from game.match_state import MatchState, totals_of
from game.models import Ending, Match, Seat
from game.services.matches.results import Stakes, stakes_of_leaving, why_no_rating_changes
from game.wording.levels import level_name
from game.wording.text import listed, marked, side_names


class Summary(NamedTuple):
    match: Match
    seat: Seat
    rivals: str
    score: str
    margin: int
    rounds: int

    @property
    def is_awaited(self) -> bool:
        """Whether other people are waiting for this seat's move. For a seat from `to_resume`."""
        match, seat = self.match, self.seat
        if not (match.is_shared and self.rounds) or seat.has_stand_in or self.score == "?":
            return False
        round_, ply = list(match.rounds.all())[-1], getattr(seat, "last_ply", None)
        before = getattr(seat, "last_mover", 0) if ply in round_.plies else round_.dealer
        return (
            bool(round_.points)
            or match.seats.all()[match.rules.left_of(before)].device == seat.number
        )

    @property
    def is_in_first_round(self) -> bool:
        return not any(round_.points for round_ in self.match.rounds.all())

    @property
    def game(self) -> str:
        if self.match.daily_id:
            name = _("Daily deal, %(day)s") if self.seat.daily_try else _("Practice, %(day)s")
            return name % {"day": date_format(self.match.daily_id, _("j M"))}
        return label_of(self.match)

    @property
    def result(self) -> str:
        if self.seat.result:
            return self.seat.get_result_display()
        return _("Tied") if self.seat.margin == 0 else _("No result")

    @property
    def remark(self) -> str:
        stand_in = (
            _("The computer played most of your moves") if self.seat.was_mostly_stand_in else ""
        )
        return " · ".join(filter(None, [self._forfeit, stand_in]))

    @property
    def _forfeit(self) -> str:
        """Who gave the match up, if anyone did."""
        match = self.match
        if not match.is_forfeit:
            return ""
        timed_out = match.ending == Ending.TIMED_OUT
        if match.left_by == self.seat.number:
            return _("You were timed out") if timed_out else _("You resigned")
        name = next((str(one) for one in match.seats.all() if one.number == match.left_by), "")
        said = _("%(name)s was timed out") if timed_out else _("%(name)s resigned")
        return said % {"name": marked(name)}


def label_of(match: Match) -> str:
    """Its game, or Rated unless a cap on repeats keeps it from counting."""
    is_rated = match.is_rated and not why_no_rating_changes(match)
    return _("Rated") if is_rated else match.get_game_display()


def summary_of(seat: Seat) -> Summary:
    """Makes no query for a seat from `for_listing`."""
    match, rounds = seat.match, seat.match.rounds.all()
    try:
        state = MatchState(match, list(match.seats.all()))
        state.rounds = list(rounds)
        totals = _totals_at_table(state)
        own, *others = (totals[side] for side in match.rules.sides_from(seat.number))
        rivals = listed(map(_with_level, state.rivals_of(seat)))
    except (CassinoError, LookupError, TypeError, ValueError):
        # One damaged match must not take down the list that leads to the others.
        return Summary(match, seat, "?", "?", 0, len(rounds))
    return Summary(
        match=match,
        seat=seat,
        rivals=rivals,
        score="–".join(map(str, [own, *others])),
        margin=own - max(others),
        rounds=len(rounds),
    )


def _totals_at_table(state: MatchState) -> list[int]:
    """With the points banked in an unfinished round, whose moves `to_resume` fetches."""
    totals = totals_of(state.rounds, state.match.rules.sides)
    if not (moves := getattr(state.match, "moves_in_play", None)):
        return totals
    replay = Replay(state.opening_of(state.rounds[-1])).play_all(move.notation for move in moves)
    return list(map(add, totals, sure_points(replay.state)))


class Cost(NamedTuple):
    is_loss: bool
    text: str


def cost_of_leaving(state: MatchState, leaver: Seat, viewer: Seat) -> Cost:
    stakes = stakes_of_leaving(state, leaver)
    return Cost(stakes.is_loss, " ".join(_in_sentences(stakes, state, leaver, viewer)))


def _in_sentences(stakes: Stakes, state: MatchState, leaver: Seat, viewer: Seat) -> list[str]:
    rules = state.match.rules
    if leaver.daily_try:
        return [_("You will get no other try at this day’s deal.")]
    if not stakes.is_loss:
        return [_("It is early enough that nobody wins or loses.")]
    sides = side_names(rules, [marked(seat) for seat in state.seats])
    own, loser = rules.side_of(viewer.number), rules.side_of(leaver.number)
    if loser == own:
        said = [
            _("Ending it now counts as a loss for you and your partner.")
            if rules.partners
            else _("Ending it now counts as a loss for you.")
        ]
    else:
        said = [_("Ending it now counts as a loss for %(side)s.") % {"side": sides[loser]}]

    if stakes.winner is None:
        return [*said, _("The others are tied, so nobody wins.")] if state.match.is_shared else said
    if stakes.winner == own:
        said.append(
            _("The win goes to you and your partner.")
            if rules.partners
            else _("The win goes to you.")
        )
    else:
        said.append(_("The win goes to %(side)s.") % {"side": sides[stakes.winner]})
    if state.match.is_rated:
        said.append(why_no_rating_changes(state.match) or _for_ratings(stakes, state.match))
    if not stakes.has_finished_round and state.match.is_shared:
        said.append(_("No round has been finished, so it earns no credit."))
    return said


def _for_ratings(stakes: Stakes, match: Match) -> str:
    if stakes.has_finished_round:
        return _("It counts for ratings like any other result.")
    if match.is_shared:
        return _("The loser’s rating falls, but this early the winner’s does not rise.")
    return _("It counts against your rating.")


def _with_level(seat: Seat) -> str:
    name = marked(seat)
    if not seat.level:
        return name
    return _("%(name)s (%(level)s)") % {"name": name, "level": level_name(seat.level)}
