"""A move as a sentence without its full stop: who made it, or an instruction to make it."""

from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from game.engine import Build, Cards, Kind, Move, Rules, words
from game.engine.cards import each, rank_of, total_of
from game.engine.groups import groups_of, split
from game.wording.cards import count_of_cards, labels
from game.wording.text import You, listed, marked, per_language

_MOST_NAMED = 10
# Keeps the name's place, so that one remembered sentence serves every player.
_NO_NAME = marked("")


class _Wordings(NamedTuple):
    anothers: str
    readers: str
    instruction: str


_TRAILED = _Wordings(
    gettext_noop("%(name)s trailed %(card)s"),
    # Translators: %(you)s is the reader's "You", here and in the other moves of the log.
    gettext_noop("%(you)s trailed %(card)s"),
    gettext_noop("Trail %(card)s"),
)
_TOOK = _Wordings(
    gettext_noop("%(name)s took %(cards)s with %(card)s"),
    gettext_noop("%(you)s took %(cards)s with %(card)s"),
    gettext_noop("Capture %(cards)s with %(card)s"),
)
_BUILT = _Wordings(
    gettext_noop("%(name)s put %(card)s on %(cards)s to build %(value)d"),
    gettext_noop("%(you)s put %(card)s on %(cards)s to build %(value)d"),
    gettext_noop("Put %(card)s on %(cards)s to build %(value)d"),
)
_BUILT_MULTIPLE = _Wordings(
    gettext_noop("%(name)s put %(card)s with %(cards)s to build sets of %(value)d"),
    gettext_noop("%(you)s put %(card)s with %(cards)s to build sets of %(value)d"),
    gettext_noop("Put %(card)s with %(cards)s to build sets of %(value)d"),
)
_ADDED = _Wordings(
    gettext_noop("%(name)s added %(cards)s to the build of %(value)d"),
    gettext_noop("%(you)s added %(cards)s to the build of %(value)d"),
    gettext_noop("Add %(cards)s to the build of %(value)d"),
)
_RAISED = _Wordings(
    gettext_noop("%(name)s raised %(old)d to %(value)d with %(card)s"),
    gettext_noop("%(you)s raised %(old)d to %(value)d with %(card)s"),
    gettext_noop("Raise %(old)d to %(value)d with %(card)s"),
)
_RAISED_ADDING = _Wordings(
    gettext_noop("%(name)s raised %(old)d to %(value)d with %(card)s, adding %(cards)s"),
    gettext_noop("%(you)s raised %(old)d to %(value)d with %(card)s, adding %(cards)s"),
    gettext_noop("Raise %(old)d to %(value)d with %(card)s, adding %(cards)s"),
)
_RAISED_USING = _Wordings(
    gettext_noop("%(name)s raised %(old)d to %(value)d with %(card)s, using %(cards)s"),
    gettext_noop("%(you)s raised %(old)d to %(value)d with %(card)s, using %(cards)s"),
    gettext_noop("Raise %(old)d to %(value)d with %(card)s, using %(cards)s"),
)


def told(rules: Rules, name: str, move: Move, builds: tuple[Build, ...]) -> str:
    """`builds` are those that lay on the table before the move."""
    sentence = _told(rules, isinstance(name, You), move, builds)
    return sentence.replace(_NO_NAME, marked(name))


def as_instruction(rules: Rules, move: Move, builds: tuple[Build, ...]) -> str:
    wordings, facts = _wordings_and_facts(rules, move, builds)
    return _(wordings.instruction) % (facts | _facts_of(move))


def captured_in_words(rules: Rules, move: Move, builds: tuple[Build, ...]) -> str:
    """What a capture takes, group by group: 5♥+3♣ and 8♦."""
    if (count := move.taken.bit_count()) > _MOST_NAMED:
        return count_of_cards(count)
    taken = [build for build in builds if build.cards & move.taken]
    loose = move.taken - sum(build.cards for build in taken)
    value = rules.top_value_of(move.card)
    summed = [build for build in taken if build.value < value and build.is_single]
    groups = sorted(split(loose, value, rules.high_aces, summed) or each(loose), key=_lowest)
    whole = [build for build in taken if build not in summed]
    return listed([*map(_build_name, whole), *map(words.as_sum, groups)])


@per_language(1 << 12)
def _told(rules: Rules, is_reader: bool, move: Move, builds: tuple[Build, ...]) -> str:
    wordings, facts = _wordings_and_facts(rules, move, builds)
    facts |= {"name": _NO_NAME, "you": _NO_NAME}
    return _(wordings.readers if is_reader else wordings.anothers) % (facts | _facts_of(move))


def _facts_of(move: Move) -> dict[str, object]:
    return {"card": words.label(move.card), "value": move.value}


def _wordings_and_facts(
    rules: Rules, move: Move, builds: tuple[Build, ...]
) -> tuple[_Wordings, dict[str, object]]:
    if move.kind is Kind.TRAIL:
        return _TRAILED, {}
    if move.kind is Kind.CAPTURE:
        return _TOOK, {"cards": captured_in_words(rules, move, builds)}

    joined = [build for build in builds if build.cards & move.taken]
    loose = move.taken - sum(build.cards for build in joined)
    if lower := [build for build in joined if build.value != move.value]:
        old, others = lower[0].value, loose | sum(build.cards for build in lower[1:])
        if not others:
            return _RAISED, {"old": old}
        # With open builds, the table's cards can help.
        is_helped = old + rank_of(move.card) != move.value
        facts = {"old": old, "cards": labels(others)}
        return _RAISED_USING if is_helped else _RAISED_ADDING, facts
    if joined:
        return _ADDED, {"cards": labels(move.card | loose)}
    return _BUILT if total_of(move.cards) == move.value else _BUILT_MULTIPLE, {
        "cards": labels(loose)
    }


def _build_name(build: Build) -> str:
    groups = ", ".join(map(words.as_sum, groups_of(build)))
    return _("the build (%(groups)s)") % {"groups": groups}


def _lowest(cards: Cards) -> int:
    return cards & -cards
