"""Every write. Each function is one transaction, unless it works in batches.

What pages do to a match can be imported from here.
"""

from game.services.errors import Gone, RatedMatchUnfinished, Refused, Stale, TooMany
from game.services.matches.joining import fill_with_computer, join_match, why_closed
from game.services.matches.owners import (
    batches_to_claim,
    claim_seats,
    delete_solo_matches,
    lock_matches_of,
    release_seats,
    rename_seats,
)
from game.services.matches.phrases import say_phrase
from game.services.matches.playing import (
    check_turn,
    give_hint,
    play_computer,
    play_move,
    start_next_round,
    undo_move,
)
from game.services.matches.rematches import rematch, restart_match
from game.services.matches.resigning import close_match, drop_match, resign, set_stand_in, withdraw
from game.services.matches.results import Stakes, stakes_of_leaving
from game.services.matches.sharing import allow_onlookers, share_replay
from game.services.matches.starting import OPEN, RATED_RULES, Entry, Setup, start_match
from game.services.rate_limits import check_allowances, use_allowances

__all__ = [
    "OPEN",
    "RATED_RULES",
    "Entry",
    "Gone",
    "RatedMatchUnfinished",
    "Refused",
    "Setup",
    "Stakes",
    "Stale",
    "TooMany",
    "allow_onlookers",
    "batches_to_claim",
    "check_allowances",
    "check_turn",
    "claim_seats",
    "close_match",
    "delete_solo_matches",
    "drop_match",
    "fill_with_computer",
    "give_hint",
    "join_match",
    "lock_matches_of",
    "play_computer",
    "play_move",
    "release_seats",
    "rematch",
    "rename_seats",
    "resign",
    "restart_match",
    "say_phrase",
    "set_stand_in",
    "share_replay",
    "stakes_of_leaving",
    "start_match",
    "start_next_round",
    "undo_move",
    "use_allowances",
    "why_closed",
    "withdraw",
]
