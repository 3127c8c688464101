"""Advice in English, which keeps its codes and facts for a page to put in other words."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Self, TypeAlias, TypeVar

from game.engine.sentences import Sentence, Wording, in_english

# The characters that fit in three lines above the hand, on a phone 360 pixels wide.
LONGEST = 135

Draft: TypeAlias = Sequence[Sentence]
Text = TypeVar("Text", bound=str)


class Reason(str):
    sentences: Draft
    drafts: Sequence[Draft]
    """All that could be said, the fullest first. In a longer language, less of it may fit."""

    @classmethod
    def of(cls, sentences: Iterable[Sentence], wordings: Mapping[str, Wording]) -> Self:
        kept = tuple(sentences)
        reason = cls(" ".join(in_english(sentence, wordings) for sentence in kept))
        reason.sentences, reason.drafts = kept, [kept]
        return reason

    @classmethod
    def fitting(cls, drafts: Sequence[Draft], wordings: Mapping[str, Wording]) -> Self:
        reason = first_to_fit(drafts, lambda draft: cls.of(draft, wordings))
        reason.drafts = drafts
        return reason


def first_to_fit(drafts: Sequence[Draft], write: Callable[[Draft], Text]) -> Text:
    """Or the last, if none does."""
    texts = [write(draft) for draft in drafts]
    return next((text for text in texts if len(text) <= LONGEST), texts[-1])
