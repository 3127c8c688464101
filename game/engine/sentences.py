"""Whole sentences, each a code and its facts. A `Writer` puts them into words."""

from collections.abc import Mapping
from typing import NamedTuple, TypeAlias, cast

from game.engine.moves import Move

Fact: TypeAlias = int | str | Move | tuple[int, ...]
Wording: TypeAlias = str | tuple[str, str]
"""English with placeholders, or its singular and its plural."""


class Sentence(NamedTuple):
    code: str
    facts: Mapping[str, Fact]
    """Numbers, ranks, sets of cards and moves. A wording's placeholders say which is which."""

    @property
    def number(self) -> int:
        """What chooses between a wording's singular and its plural."""
        return cast(int, self.facts["count"])


def say(code: str, **facts: Fact) -> Sentence:
    return Sentence(code, facts)


def gettext_noop(wording: str) -> str:
    """Marks a wording for translators. The pages translate it, and the engine never does."""
    return wording


def ngettext_noop(singular: str, plural: str) -> Wording:
    return singular, plural
