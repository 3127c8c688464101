from game.models.blocks import Block
from game.models.daily import DailyDeal
from game.models.heartbeats import Heartbeat
from game.models.learning import LessonDone, Review
from game.models.matches import FORFEITS, IDLE_LIMITS, OVER, UNFINISHED, Ending, Match, Status
from game.models.play import MOVES_A_ROUND, Move, Round
from game.models.puzzles import Mistake, PuzzleAttempt
from game.models.rate_limits import Usage
from game.models.rooms import LOBBY_ID, Member, Room
from game.models.rule_sets import RuleSet
from game.models.seats import PEOPLE, News, Phrase, Result, Seat
from game.models.subscriptions import Subscription
from game.models.tickets import SpentTicket
from game.models.transfers import Transfer

__all__ = [
    "FORFEITS",
    "IDLE_LIMITS",
    "LOBBY_ID",
    "MOVES_A_ROUND",
    "OVER",
    "PEOPLE",
    "UNFINISHED",
    "Block",
    "DailyDeal",
    "Ending",
    "Heartbeat",
    "LessonDone",
    "Match",
    "Member",
    "Mistake",
    "Move",
    "News",
    "Phrase",
    "PuzzleAttempt",
    "Result",
    "Review",
    "Room",
    "Round",
    "RuleSet",
    "Seat",
    "SpentTicket",
    "Status",
    "Subscription",
    "Transfer",
    "Usage",
]
