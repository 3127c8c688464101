"""Every write to a match. Each function is one transaction, unless it works in batches."""

from game import moved
from game.services.daily import advance_par, practise_daily_deal, try_daily_deal
from game.services.endings import Stakes, stakes_of_leaving
from game.services.errors import Gone, RatedMatchUnfinished, Refused, Stale, TooMany
from game.services.joining import fill_with_computer, join_match, rematch, why_closed
from game.services.leaving import (
    close_match,
    drop_match,
    resign,
    restart_match,
    set_stand_in,
    withdraw,
)
from game.services.lessons import finish_lessons
from game.services.phrases import say_phrase
from game.services.playing import (
    check_turn,
    give_hint,
    play_computer,
    play_move,
    start_next_round,
    undo_move,
)
from game.services.rate_limits import check_allowances, use_allowances
from game.services.seats import (
    batches_to_claim,
    claim_seats,
    delete_solo_matches,
    lock_matches_of,
    release_seats,
    rename_seats,
)
from game.services.sharing import allow_onlookers, share_replay
from game.services.starting import OPEN, RATED_RULES, Entry, Setup, start_match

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
    "advance_par",
    "allow_onlookers",
    "batches_to_claim",
    "check_allowances",
    "check_turn",
    "claim_seats",
    "close_match",
    "delete_solo_matches",
    "drop_match",
    "fill_with_computer",
    "finish_lessons",
    "give_hint",
    "join_match",
    "lock_matches_of",
    "play_computer",
    "play_move",
    "practise_daily_deal",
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
    "try_daily_deal",
    "undo_move",
    "use_allowances",
    "why_closed",
    "withdraw",
]

moved.serve_old_submodules(__name__)
