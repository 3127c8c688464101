"""A person who can hold a seat: a signed-in user or a guest."""

from typing import NamedTuple

# A person may choose any court card to stand for them.
PORTRAITS = tuple(rank + suit for rank in "JQK" for suit in "SHDC")
# Begins the digest of a guest whom a host has reissued, until the link is opened.
UNCLAIMED = "reissued:"


class Player(NamedTuple):
    """A person as a seat records them. Exactly one of `user_id` and `guest` is set."""

    user_id: int | None = None
    guest: str = ""
    name: str = "Guest"
    portrait: str = ""
    """Empty until they choose one."""

    @property
    def key(self) -> str:
        """The same for one person, whatever their name."""
        return str(self.user_id or self.guest)


def is_unclaimed(guest: str) -> bool:
    return guest.startswith(UNCLAIMED)
