"""What scores in a game, and what this round's scores change in that."""

from collections.abc import Iterator, Sequence

from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from game.engine import Rules, words
from game.engine.cards import SPADES
from game.engine.score_items import Majority, Prizes, ScoreItem, Sweeps
from game.engine.scoring import Scoreboard, need_of
from game.engine.traditions import Tradition
from game.wording.cards import count_of_points
from game.wording.text import You, listed, marked, side_names


def sweep_name(rules: Rules) -> str:
    return _(rules.in_force.sweep_name)


def count_of_sweeps(rules: Rules, count: int) -> str:
    """A tradition's own word is borrowed as it is, so it has no plural."""
    if rules.in_force.sweep_name == Tradition.sweep_name:
        return ngettext("%(count)d sweep", "%(count)d sweeps", count) % {"count": count}
    return f"{count} \N{MULTIPLICATION SIGN} {sweep_name(rules)}"


def sweep_call(rules: Rules) -> str:
    """Nothing, where sweeps don't score."""
    if not rules.in_force.sweeps:
        return ""
    # Translators: called out when the table is cleared. The word is sweep, tabbe, mökki or virado.
    return _("%(sweep)s!") % {"sweep": capfirst(sweep_name(rules))}


def item_in_words(item: ScoreItem) -> str:
    """As it stands in a sentence: aces, 10♦, most cards."""
    match item:
        case Prizes() if item.cards.bit_count() == 1:
            return words.label(item.cards)
        case Prizes() if not item.cards & ~SPADES:
            return _("spades")
        case Sweeps():
            return _("clearing the table")
    label = _(item.label)
    return label[0].lower() + label[1:]


def gain_in_words(item: Majority | Sweeps) -> str:
    """To follow a move, and any call of its sweep."""
    if isinstance(item, Sweeps):
        return f"+{item.points}"
    # Translators: follows a move, and the item is "most cards" or "most spades".
    return _("Secures %(item)s: +%(points)d") % {"item": item_in_words(item), "points": item.points}


def all_that_scores(rules: Rules) -> str:
    """Cards first, as they are what a newcomer can see."""
    items = sorted(rules.in_force.items, key=lambda item: not isinstance(item, Prizes))
    return listed(map(item_in_words, items))


def need_in_words(board: Scoreboard, side: int) -> str:
    need = need_of(board, side)
    return item_in_words(board.rules.in_force.item_named(need)) if need else ""


def sweeps_are_stopped(board: Scoreboard) -> bool:
    """For the whole round, by the scores that it began with."""
    sweeps = board.rules.in_force.sweeps
    return sweeps is not None and not sweeps.are_on(stock_size=1, scores=board.scores)


def carried_in_words(board: Scoreboard) -> Iterator[str]:
    for item, points in zip(board.rules.in_force.carrying, board.carried, strict=True):
        if points:
            facts = {"item": _(item.label), "points": count_of_points(points)}
            yield _("%(item)s: %(points)s carried over.") % facts


def stakes_in_words(board: Scoreboard, names: Sequence[str], first_seat: int) -> list[str]:
    """What sets this round apart, briefly enough to stay on the table."""
    rules = board.rules
    stakes = list(carried_in_words(board))
    if sweeps_are_stopped(board):
        stakes.append(_("No %(sweep)s this round.") % {"sweep": sweep_name(rules)})
    for side in rules.sides_from(first_seat):
        if not (need := need_in_words(board, side)):
            continue
        if any(isinstance(names[seat], You) for seat in rules.seats_of(side)):
            sentence = _("You need %(item)s.")
        elif rules.partners:
            sentence = _("%(name)s need %(item)s.")
        else:
            sentence = _("%(name)s needs %(item)s.")
        stakes.append(sentence % {"name": marked(side_names(rules, names)[side]), "item": need})
    return stakes
