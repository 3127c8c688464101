"""Refusals. Each has a code for programs and a sentence for people."""

from typing import Self

from game.engine.refusals import WORDINGS
from game.engine.sentences import Sentence
from game.engine.writer import ENGLISH


class CassinoError(Exception):
    sentence: Sentence | None = None
    """What the message was made from, if a player can meet it, for a page to translate."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    @classmethod
    def of(cls, sentence: Sentence) -> Self:
        error = cls(code_of(sentence), ENGLISH.write(sentence, WORDINGS))
        error.sentence = sentence
        return error

    def __str__(self) -> str:
        return self.message


class Unreadable(CassinoError):
    """Text that is not a card or a move."""


class IllegalMove(CassinoError):
    """A readable move that the rules forbid here."""


class BadRules(CassinoError):
    """Settings that make no game."""


class BadPosition(CassinoError):
    """A position or a deck that cannot be played."""


def code_of(sentence: Sentence) -> str:
    """One code may cover several sentences."""
    return sentence.code.partition(".")[0]


def quoted(value: object) -> str:
    """Outside input, made short and printable enough to stand in a message."""
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "an object"
    text = repr(value)
    return text if len(text) <= 24 else f"{text[:23]}…"
