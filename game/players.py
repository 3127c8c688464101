"""A person who can hold a seat: a signed-in user or a guest."""

from typing import NamedTuple


class Player(NamedTuple):
    """A person as a seat records them. Exactly one of `user_id` and `guest` is set."""

    user_id: int | None = None
    guest: str = ""
    name: str = "Guest"

    @property
    def key(self) -> str:
        """The same for one person, whatever their name."""
        return str(self.user_id or self.guest)
