"""A position's ranked moves, in words."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from game.engine import Kind, Move, View, words, write_cards, write_move
from game.mina.advice.review.ranking import RankedMove, Ranking
from game.wording.cards import labels
from game.wording.moves import captured_in_words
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
        name=_name(view, move),
        lead=ranked.lead,
        reason=advice_text(ranked.reason),
        is_experts=ranked.is_experts,
        is_close=ranked.is_close,
        is_decisive=ranked.is_decisive,
        was_played=move == played,
    )


def _name(view: View, move: Move) -> str:
    facts = {"card": words.label(move.card), "value": move.value}
    if move.kind is Kind.TRAIL:
        return _("Trail %(card)s") % facts
    if move.kind is Kind.BUILD:
        sentence, cards = _("Build %(value)d with %(card)s on %(cards)s"), labels(move.taken)
    else:
        sentence = _("Capture %(cards)s with %(card)s")
        cards = captured_in_words(view.rules, move, view.builds)
    return sentence % (facts | {"cards": cards})
