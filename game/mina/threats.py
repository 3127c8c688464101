"""What the cards that a player has not seen could do to the table that a move leaves."""

from game.engine import Build, Card, Kind, Move, View, is_legal
from game.engine.cards import OF_RANK, rank_of, total_of
from game.engine.groups import shapes_in
from game.engine.state import loose_after, table_of
from game.engine.tallies import fits, tally_of


def sweepers(view: View, move: Move) -> list[int]:
    """The ranks of the unseen cards with which the next player would score a sweep."""
    if not view.rules.sweeps or not _opponent_is_next(view, move):
        return []
    return [
        rank_of(reply.hand)
        for reply in _replies(view, move)
        if is_legal(reply, Move(Kind.CAPTURE, reply.hand, table_of(reply)))
    ]


def can_be_taken(view: View, trail: Move) -> bool:
    """Whether some unseen card matches the trailed one, or takes it in a sum."""
    table = tally_of(view.loose | trail.card)
    return bool(view.unseen & OF_RANK[rank_of(trail.card)]) or any(
        fits(tally_of(trail.card), shape)
        for card in _one_of_each_rank(view)
        for value in view.rules.values_of(card)
        for shape in shapes_in(table, value)
    )


def can_be_raised(view: View, build: Move) -> bool:
    """Whether two unseen cards could raise the build and then capture it."""
    if total_of(build.cards) != build.value:
        return False
    return any(
        build.value + rank_of(card) in view.rules.values_of(captor)
        for card in _one_of_each_rank(view)
        for captor in _one_of_each_rank(view)
    )


def _opponent_is_next(view: View, move: Move) -> bool:
    """Not so after the round's last card, nor when a new deal would give the mover the lead."""
    left = view.rules.left_of(view.seat)
    if sum(view.hand_sizes) == 1:
        return view.stock_size > 0 and view.seat == view.dealer and not view.rules.draw
    return view.hand_sizes[left] > 0


def _replies(view: View, move: Move) -> list[View]:
    """The table after the move, as a player holding one unseen card and no duties would face it."""
    loose = loose_after(view, move)
    builds = [build for build in view.builds if not build.cards & move.taken]
    if move.kind is Kind.BUILD:
        builds.append(Build(move.value, move.cards, view.seat))
    table = view._replace(loose=loose, builds=tuple(builds), turn=view.rules.left_of(view.seat))
    return [table._replace(hand=card) for card in _one_of_each_rank(view)]


def _one_of_each_rank(view: View) -> list[Card]:
    unseen = view.unseen
    return [cards & -cards for of_rank in OF_RANK.values() if (cards := unseen & of_rank)]
