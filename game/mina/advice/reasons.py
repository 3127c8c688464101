"""Advice as codes and facts, which `str` words in English and a page in its reader's language."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeAlias

from game.engine import Rules
from game.engine.sentences import Sentence, Wording, say
from game.engine.writer import ENGLISH, Writer

# The characters that fit in three lines above the hand, on a phone 360 pixels wide.
LONGEST = 135

Draft: TypeAlias = Sequence[Sentence]


@dataclass(frozen=True)
class Reason:
    drafts: Sequence[Draft]
    """All that could be said, the fullest first. In a longer language, less of it may fit."""
    wordings: Mapping[str, Wording] = field(repr=False)
    rules: Rules = field(default=Rules(), repr=False)
    """They say what any wording's `{sweep}` is called."""

    def __str__(self) -> str:
        return self.text(ENGLISH)

    @property
    def sentences(self) -> Draft:
        """Those that the English is made from."""
        return self._first_to_fit(ENGLISH)

    def text(self, writer: Writer) -> str:
        return self._written(self._first_to_fit(writer), writer)

    def _first_to_fit(self, writer: Writer) -> Draft:
        """Or the last, if none does."""
        fitting = (one for one in self.drafts if len(self._written(one, writer)) <= LONGEST)
        return next(fitting, self.drafts[-1])

    def _written(self, draft: Draft, writer: Writer) -> str:
        common = {"sweep": writer.gettext(self.rules.in_force.sweep_name)}
        sentences = (say(code, **common | dict(facts)) for code, facts in draft)
        return " ".join(writer.write(sentence, self.wordings) for sentence in sentences)
