"""Refusals. Each has a code for programs and a sentence for people."""


class CassinoError(Exception):
    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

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


def quoted(value: object) -> str:
    """Outside input, made short and printable enough to stand in a message."""
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "an object"
    text = repr(value)
    return text if len(text) <= 24 else f"{text[:23]}…"
