"""An analysis is stored nowhere: its address holds all of it."""

from typing import NamedTuple, Self
from uuid import UUID

from django.http import QueryDict
from django.urls import reverse

from game.engine import Move, write_move

_FLAGS = {
    "has_open_hands": ("hands", "open"),
    "hides_moves": ("moves", "hidden"),
    "is_from_costliest": ("from", "costliest"),
}


class Address(NamedTuple):
    match_id: UUID
    ply: int
    line: tuple[Move, ...] = ()
    """Every seat's moves, so that no reply is thought out twice."""
    has_open_hands: bool = False
    hides_moves: bool = False
    is_from_costliest: bool = False

    @classmethod
    def read(cls, match_id: UUID, ply: int, query: QueryDict) -> Self:
        """All but the line, which only its position can check."""
        flags = {flag: query.get(name) == value for flag, (name, value) in _FLAGS.items()}
        return cls(match_id, ply, (), **flags)

    @property
    def query(self) -> dict[str, str]:
        flags = dict(pair for flag, pair in _FLAGS.items() if getattr(self, flag))
        return flags | ({"line": ",".join(map(write_move, self.line))} if self.line else {})

    @property
    def url(self) -> str:
        return reverse("analysis", args=[self.match_id, self.ply], query=self.query)
