"""The one note that a turn shows: a rule that has come up, and that the player hasn't been told."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from game.engine import Kind, Turn, View
from game.engine.cards import ACES, BIG_CASSINO, LITTLE_CASSINO, OF_RANK, each, rank_of, total_of
from game.engine.scoring import card_points
from game.engine.sentences import Sentence, say
from game.engine.state import raised_by, table_of
from game.games import ONE_ROUND
from game.lessons.ideas import Idea
from game.mina.advice.reasons import LONGEST
from game.wording.moves import told
from game.wording.notes import WORDINGS
from game.wording.sentences import WRITER

_PRIZES = ACES | BIG_CASSINO | LITTLE_CASSINO
# With so few cards left to deal, builds are explained even if nobody has made one.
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
    is_fresh: bool = True
    turn: Turn | None = None


def note_for(view: View, names: Sequence[str], untaught: Sequence[Idea]) -> Note | None:
    """What has just happened goes first, and what had to wait gets the next free turn.

    A note comes only on the player's turn, so that nobody else's move can take it away unread.
    """
    if Idea.GOAL in untaught:
        return _goal(view)
    if not untaught or view.turn != view.seat:
        return None
    due = [idea for idea in untaught if not (idea in _AFTER_BUILD and Idea.BUILD in untaught)]
    occasions = (one for one in _occasions(view) if one.idea in due)
    first = min(occasions, key=lambda one: (not one.is_fresh, due.index(one.idea)), default=None)
    if first is None:
        return None
    note = Note(first.idea, WRITER.write(first.rule, WORDINGS))
    if first.is_fresh and (turn := first.turn):
        in_full = note._replace(lead=f"{told(names[turn.seat], turn.move, turn.builds)}.")
        return in_full if len(str(in_full)) <= LONGEST else note
    return note


def _goal(view: View) -> Note:
    target = view.rules.target
    goal = say("goal.one_round" if target == ONE_ROUND else "goal", target=target)
    points = say(f"points.{view.rules.spades}")
    return Note(Idea.GOAL, WRITER.write(points, WORDINGS), WRITER.write(goal, WORDINGS))


def _occasions(view: View) -> Iterator[_Occasion]:
    """The latest first. Those since the player's last turn are fresh."""
    rules = view.rules
    if not view.stock_size:
        yield _Occasion(Idea.LAST_CAPTURE, say("last_capture"))
    for age, turn in enumerate(reversed(view.watched)):
        is_fresh = age < rules.players
        for idea, rule in _rules_in(view, turn):
            if is_fresh or idea is not Idea.BUILD:
                yield _Occasion(idea, rule, is_fresh, turn)
        if turn.ends_deal:
            yield _Occasion(Idea.DEAL, say("deal"), is_fresh)
    if view.stock_size <= _LATE_STOCK or any(turn.move.value for turn in view.watched):
        yield _Occasion(Idea.BUILD, say("build.example"))
        yield _Occasion(Idea.DUTY, say("duty.strict" if rules.strict_builds else "duty"))
    in_sight = view.hand | table_of(view)
    for card in each(_PRIZES & in_sight or _PRIZES & ~view.unseen):
        rule = say("prize", card=card, points=card_points(rules, card))
        yield _Occasion(Idea.PRIZE, rule, bool(card & in_sight))


def _rules_in(view: View, turn: Turn) -> Iterator[tuple[Idea, Sentence]]:
    move = turn.move
    if move.kind is Kind.TRAIL:
        yield Idea.TRAIL, say("trail")
    elif move.kind is Kind.BUILD:
        yield Idea.BUILD, say("build", value=move.value)
        if total_of(move.cards) != move.value:
            yield Idea.MULTIPLE, say("multiple")
        if raised_by(turn, move):
            yield Idea.RAISE, say("raise")
    else:
        loose, alike = move.taken & turn.loose, OF_RANK[rank_of(move.card)]
        if loose & alike:
            yield Idea.MATCH, say("match")
        if loose & ~alike:
            yield Idea.SUM, say("sum")
        if view.rules.sweeps and turn.is_sweep:
            yield Idea.SWEEP, say("sweep.cancels" if view.rules.cancel_sweeps else "sweep")
