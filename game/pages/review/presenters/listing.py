"""A position's ranked moves, in words."""

from typing import NamedTuple

from game.engine import Move, View, write_cards, write_move
from game.mina.advice.review.ranking import RankedMove, Ranking
from game.wording.moves import as_instruction
from game.wording.sentences import advice_text


class ListedMove(NamedTuple):
    notation: str
    cards: str
    name: str
    lead: float
    reason: str
    is_experts: bool
    is_close: bool
    is_decisive: bool
    was_played: bool


class MoveList(NamedTuple):
    moves: list[ListedMove]
    is_complete: bool
    beats_expert: bool


def move_list_of(view: View, ranking: Ranking, played: Move | None) -> MoveList:
    moves = [_listed(view, one, played) for one in ranking.moves]
    return MoveList(moves, ranking.is_complete, ranking.beats_expert)


def _listed(view: View, ranked: RankedMove, played: Move | None) -> ListedMove:
    move = ranked.move
    return ListedMove(
        notation=write_move(move),
        cards=" ".join(write_cards(move.cards)),
        name=as_instruction(view.rules, move, view.builds),
        lead=ranked.lead,
        reason=advice_text(ranked.reason),
        is_experts=ranked.is_experts,
        is_close=ranked.is_close,
        is_decisive=ranked.is_decisive,
        was_played=move == played,
    )
