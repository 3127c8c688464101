"""What a guest brings to an account."""

from contextlib import suppress

from django.db import transaction

from accounts.credit.services import pay_seats
from accounts.models import User
from game.engine import BadRules
from game.services.learning.daily import yield_to_earlier_tries
from game.services.learning.puzzles import claim_puzzles
from game.services.matches.owners import batches_to_claim, claim_seats
from game.services.rooms.members import claim_memberships
from game.services.rooms.rule_sets import claim_rule_sets


def adopt_guest(*, user: User, guest: str) -> None:
    """Give a user all that their browser had as a guest, with the credit for its matches.

    Each match is moved and paid in one transaction. After a crash, the next sign-in finds the rest.
    """
    player = user.player
    for batch in batches_to_claim(guest=guest):
        with transaction.atomic():
            yield_to_earlier_tries(guest=guest, player=player, match_ids=batch)
            for state in claim_seats(guest=guest, player=player, match_ids=batch):
                own = [seat for seat in state.seats if seat.is_held_by(player)]
                # Nobody can say what a damaged match should pay, and it must not bar signing in.
                with suppress(BadRules):
                    pay_seats(state=state, seats=own)
    claim_puzzles(guest=guest, user_id=user.pk)
    claim_rule_sets(guest=guest, user_id=user.pk)
    claim_memberships(guest=guest, player=player)
