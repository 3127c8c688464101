"""No two seats at a table have one name."""

from collections.abc import Sequence

from game.models import Seat
from game.names import name_key


def number_namesakes(seats: Sequence[Seat], *, newcomer: Seat) -> None:
    """Add a seat's number to its name if another has a better claim. The caller holds the lock.

    The computer keeps its name, then an account, and then whoever had it first.
    """
    named = [seat for seat in seats if seat.name]
    in_use, kept = {name_key(seat.name) for seat in named}, set()
    for seat in sorted(named, key=lambda one: (not one.level, not one.user_id, one == newcomer)):
        if name_key(seat.name) in kept:
            number = seat.number + 1
            while name_key(f"{seat.name} {number}") in in_use:
                number += 1
            seat.name = f"{seat.name} {number}"
            seat.save(update_fields=["name"])
            in_use.add(name_key(seat.name))
        kept.add(name_key(seat.name))
