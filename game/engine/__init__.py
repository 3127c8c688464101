"""The rules of Cassino, in pure Python with no I/O.

A move turns one immutable `State` into the next, or is refused with a reason:

>>> from game.engine import parse_move, play, read_position, write_cards
>>> state = read_position({"hands": [["8S", "KH"], ["KC", "KD"]], "loose": ["5H", "3C", "2D"]})
>>> write_cards(play(state, parse_move("capture 8S 5H 3C")).piles[0])
['3C', '5H', '8S']
>>> play(state, parse_move("capture 8S 5H 2D"))
Traceback (most recent call last):
game.engine.errors.IllegalMove: 5♥ and 2♦ don't add up to 8.
"""

from game.engine.candidates import candidate_moves
from game.engine.cards import DECK, Card, Cards
from game.engine.dealing import dealer_of_round, open_round
from game.engine.errors import BadPosition, BadRules, CassinoError, IllegalMove, Unreadable
from game.engine.legality import check, is_legal
from game.engine.listing import legal_moves
from game.engine.moves import Kind, Move
from game.engine.notation import parse_card, parse_move, write_card, write_cards, write_move
from game.engine.positions import read_position, write_position
from game.engine.replays import Replay
from game.engine.rules import PRESETS, Rules
from game.engine.scoring import RoundScore, score_round
from game.engine.state import Build, State, is_sweep
from game.engine.turns import advance, play
from game.engine.views import Turn, View, view_of

__all__ = [
    "DECK",
    "PRESETS",
    "BadPosition",
    "BadRules",
    "Build",
    "Card",
    "Cards",
    "CassinoError",
    "IllegalMove",
    "Kind",
    "Move",
    "Replay",
    "RoundScore",
    "Rules",
    "State",
    "Turn",
    "Unreadable",
    "View",
    "advance",
    "candidate_moves",
    "check",
    "dealer_of_round",
    "is_legal",
    "is_sweep",
    "legal_moves",
    "open_round",
    "parse_card",
    "parse_move",
    "play",
    "read_position",
    "score_round",
    "view_of",
    "write_card",
    "write_cards",
    "write_move",
    "write_position",
]
