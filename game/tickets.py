"""A match's id and secret, fixed before the player cuts and without writing anything down.

A start form carries a signed id, and the secret follows from the id and the server's key.
"""

from collections.abc import Iterator
from contextlib import suppress
from datetime import timedelta
from typing import NamedTuple, Self
from uuid import UUID, uuid4

from django.core import signing
from django.utils.crypto import salted_hmac

from game.engine.shuffle import seal_of

LIFETIME = timedelta(hours=6)


class Ticket(NamedTuple):
    match_id: UUID

    @classmethod
    def issue(cls) -> Self:
        return cls(uuid4())

    @classmethod
    def for_rematch(cls, match_id: UUID, last_offer: UUID | None) -> Self:
        """The same for every player, so that all of them cut against one seal."""
        return cls(_keyed_id("game.tickets.rematch", f"{match_id}:{last_offer}"))

    @classmethod
    def for_pairing(cls, pairing: str) -> Self:
        """The lobby's next table, so that both of its players see its seal before they cut."""
        return cls(_keyed_id("game.tickets.pairing", pairing))

    @property
    def secret(self) -> str:
        return _keyed_digest("game.tickets.secret", self.match_id.hex)

    @property
    def seal(self) -> str:
        return seal_of(self.secret)

    @property
    def signed(self) -> str:
        return _signer().sign(self.match_id.hex)


def tickets_from(signed: str) -> Iterator[Ticket]:
    """The form's own ticket while it is fresh, and then spares for when that one is spent."""
    with suppress(signing.BadSignature):
        yield Ticket(UUID(_signer().unsign(signed, max_age=LIFETIME)))
    while True:
        yield Ticket.issue()


def _keyed_id(salt: str, text: str) -> UUID:
    """Always the same for one text, and unpredictable without the server's key."""
    return UUID(_keyed_digest(salt, text)[:32], version=4)


def _signer() -> signing.TimestampSigner:
    return signing.TimestampSigner(salt="game.tickets")


def _keyed_digest(salt: str, text: str) -> str:
    return salted_hmac(salt, text, algorithm="sha256").hexdigest()
