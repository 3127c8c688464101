"""The one note that a turn shows: a rule that has come up, and that the player hasn't been told."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from django.utils.translation import gettext as _

from game.engine import Kind, Rules, Turn, View
from game.engine.cards import FACES, OF_RANK, each, rank_of
from game.engine.score_items import LastCapture
from game.engine.scoring import card_points, need_of
from game.engine.sentences import Sentence, say
from game.engine.state import raised_by, table_of
from game.games import ONE_ROUND
from game.lessons.ideas import Idea
from game.mina.advice.reasons import LONGEST
from game.wording.moves import told
from game.wording.notes import WORDINGS
from game.wording.scoring import all_that_scores, sweep_name
from game.wording.sentences import WRITER

# With so few cards left to deal, sums and builds are explained even if none has come up.
_LATE_STOCK = 16
# These make sense only to someone who knows what a build is.
_AFTER_BUILD = (Idea.DUTY, Idea.MULTIPLE, Idea.RAISE)


class Note(NamedTuple):
    idea: Idea
    text: str
    lead: str = ""
    """What comes before the text: the goal, or the move that brought the idea up."""

    def __str__(self) -> str:
        return f"{self.lead} {self.text}".strip()


class _Occasion(NamedTuple):
    idea: Idea
    rule: Sentence
    turn: Turn | None = None


def note_for(view: View, names: Sequence[str], untaught: Sequence[Idea]) -> Note | None:
    """An idea is explained while it is on the screen, or else waits for the next time that it is.

    A note comes only on the player's turn, so that nobody else's move can take it away unread.
    """
    if Idea.GOAL in untaught:
        points = say("points", items=all_that_scores(view.rules))
        return Note(Idea.GOAL, WRITER.write(points, WORDINGS), _goal(view.rules))
    if Idea.DIFFERENCES in untaught:
        tradition = view.rules.in_force
        return Note(
            Idea.DIFFERENCES, _(tradition.differences or tradition.blurb), _("Unlike Classic:")
        )
    if not untaught or view.turn != view.seat:
        return None
    due = [idea for idea in untaught if not (idea in _AFTER_BUILD and Idea.BUILD in untaught)]
    for occasions in (_happening(view), _standing(view)):
        if found := [one for one in occasions if one.idea in due]:
            return _written(min(found, key=lambda one: due.index(one.idea)), view, names)
    return None


def _written(occasion: _Occasion, view: View, names: Sequence[str]) -> Note:
    """The latest move is told just above the note, so only an earlier one is repeated."""
    note, turn = Note(occasion.idea, WRITER.write(occasion.rule, WORDINGS)), occasion.turn
    if turn is None or turn == view.watched[-1]:
        return note
    in_full = note._replace(lead=f"{told(view.rules, names[turn.seat], turn.move, turn.builds)}.")
    return in_full if len(str(in_full)) <= LONGEST else note


def _goal(rules: Rules) -> str:
    goal = say("goal.one_round" if rules.target == ONE_ROUND else "goal", target=rules.target)
    return WRITER.write(goal, WORDINGS)


def _happening(view: View) -> Iterator[_Occasion]:
    """What may be gone by the next turn: the builds, and each seat's latest move."""
    for build in view.builds:
        yield _Occasion(Idea.BUILD, say("build", value=build.value))
        if build.owner == view.seat:
            duty = "duty.strict" if view.rules.strict_builds else "duty"
            yield _Occasion(Idea.DUTY, say(duty, value=build.value))
        if not build.is_single:
            yield _Occasion(Idea.MULTIPLE, say("multiple", value=build.value))
    for turn in reversed(view.watched[-view.rules.players :]):
        for idea, rule in _rules_in(view, turn):
            yield _Occasion(idea, rule, turn)
        if turn.ends_deal:
            yield _Occasion(Idea.DEAL, say("deal"))
    if not view.stock_size:
        yield _Occasion(Idea.LAST_CAPTURE, _last_capture(view))


def _last_capture(view: View) -> Sentence:
    points = sum(item.points for item in view.rules.in_force.items if isinstance(item, LastCapture))
    return say("last_capture.scores" if points else "last_capture", points=points)


def _standing(view: View) -> Iterator[_Occasion]:
    """What the cards in sight show, for a turn on which nothing new has happened."""
    rules, in_sight = view.rules, view.hand | table_of(view)
    values, is_late = rules.in_force.values, view.stock_size <= _LATE_STOCK
    if is_late and rules.in_force.has_builds:
        yield _Occasion(Idea.BUILD, say("build.example"))
    if is_late or _can_take_a_pair(view):
        yield _Occasion(Idea.SUM, say("sum"))
    if in_sight & FACES or view.hand & values.higher_in_hand:
        faces = "faces.royal" if values.high_aces else "faces.labelled"
        yield _Occasion(Idea.FACES, say("faces" if values.valueless & FACES else faces))
    if _scores_as_usual(view):
        for card in each(in_sight & rules.in_force.prize_cards):
            yield _Occasion(Idea.PRIZE, say("prize", card=card, points=card_points(rules, card)))


def _scores_as_usual(view: View) -> bool:
    return not any(need_of(view, side) for side in range(view.rules.sides))


def _can_take_a_pair(view: View) -> bool:
    numbers = {value for card in each(view.hand) for value in view.rules.values_of(card)}
    summable = view.loose & ~view.rules.in_force.values.valueless
    return any(sum(pair) in numbers for pair in combinations(map(rank_of, each(summable)), 2))


def _rules_in(view: View, turn: Turn) -> Iterator[tuple[Idea, Sentence]]:
    move, tradition = turn.move, view.rules.in_force
    if move.kind is Kind.TRAIL:
        yield Idea.TRAIL, say("trail")
    elif move.kind is Kind.BUILD:
        if raised_by(turn, move) and move.card & table_of(view):
            yield Idea.RAISE, say("raise" if tradition.may_raise_own else "raise.others")
    else:
        loose, higher = move.taken & turn.loose, tradition.values.higher_in_hand
        alike = 0 if move.card & higher else OF_RANK[rank_of(move.card)]
        if loose & alike:
            may_match = "match.most" if higher else "match"
            yield Idea.MATCH, say("match.must" if tradition.must_match else may_match)
        if loose & ~alike:
            yield Idea.SUM, say("sum")
        if (sweeps := tradition.sweeps) and turn.is_sweep and _scores_as_usual(view):
            code = "sweep.cancels" if sweeps.cancel else "sweep"
            yield Idea.SWEEP, say(code, sweep=sweep_name(view.rules), points=sweeps.points)
