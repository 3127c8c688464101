"""Every write to a match. Each function is one transaction."""

from game.services.errors import Refused, Stale
from game.services.holders import claim_seats, release_seats, rename_seats
from game.services.leaving import close_match, restart_match
from game.services.playing import check_turn, give_hint, play_computer, play_move, start_next_round
from game.services.starting import Entry, Setup, start_match

__all__ = [
    "Entry",
    "Refused",
    "Setup",
    "Stale",
    "check_turn",
    "claim_seats",
    "close_match",
    "give_hint",
    "play_computer",
    "play_move",
    "release_seats",
    "rename_seats",
    "restart_match",
    "start_match",
    "start_next_round",
]
