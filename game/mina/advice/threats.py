"""What the cards that a player has not seen could do to the table that a move leaves.

Where the move is `None`, the table is taken as it lies.
"""

from math import comb

from game.engine import Build, Card, Cards, Kind, Move, View, is_legal
from game.engine.candidates import candidate_captures
from game.engine.cards import OF_RANK, each, rank_of, total_of, union
from game.engine.groups import shapes_in, tally_with
from game.engine.scoring import card_points
from game.engine.state import loose_after, owner_after, summable, table_of
from game.engine.tallies import count_of
from game.mina.counting_out import counts_out


def after(view: View, move: Move | None) -> View:
    """The mover's hand and the table after a move, as if it were at once their turn again."""
    if move is None:
        return view
    builds = [build for build in view.builds if not build.cards & move.taken]
    if move.kind is Kind.BUILD:
        builds.append(Build(move.value, move.cards, owner_after(view, move)))
    loose = loose_after(view, move)
    return view._replace(hand=view.hand ^ move.card, loose=loose, builds=tuple(builds))


def sweepers(view: View, move: Move | None) -> list[int]:
    """The ranks of the unseen cards with which the next player would score a sweep."""
    if not view.rules.sweeps or not _opponent_is_next(view) or (move and counts_out(view, move)):
        return []
    return [
        rank_of(reply.hand)
        for reply in _replies(view, move)
        if is_legal(reply, Move(Kind.CAPTURE, reply.hand, table_of(reply)))
    ]


def takers(view: View, move: Move | None, cards: Cards) -> Cards:
    """The unseen cards that could capture any of these from the table."""
    table = after(view, move)
    loose = cards & table.loose
    built = {build.value for build in table.builds if build.cards & cards}

    def is_in_a_group(value: int) -> bool:
        builds = summable(table, value)
        ranks = {*map(rank_of, each(loose)), *(one.value for one in builds if one.cards & cards)}
        shapes = shapes_in(tally_with(table.loose, builds), value, view.rules.high_aces)
        return any(count_of(shape, rank) for shape in shapes for rank in ranks)

    def takes(card: Card) -> bool:
        return bool(loose & OF_RANK[rank_of(card)]) or any(
            value in built or is_in_a_group(value) for value in view.rules.values_of(card)
        )

    ranks = (rank_of(card) for card in _one_of_each_rank(view) if takes(card))
    return view.unseen & union(OF_RANK[rank] for rank in ranks)


def best_reply(view: View, move: Move) -> Move | None:
    """The largest of the candidate captures that an unseen card would have."""
    if not _opponent_is_next(view):
        return None
    captures = (capture for reply in _replies(view, move) for capture in candidate_captures(reply))
    return max(captures, key=lambda capture: capture.taken.bit_count(), default=None)


def chance_held(view: View, cards: Cards) -> float:
    """That an opponent holds any of these unseen cards, if every hand were as likely."""
    side_of, unseen = view.rules.side_of, view.unseen.bit_count()
    sizes = enumerate(view.hand_sizes)
    held = sum(size for seat, size in sizes if side_of(seat) != side_of(view.seat))
    return 1 - comb(unseen - cards.bit_count(), held) / comb(unseen, held)


def can_be_raised(view: View, build: Move) -> bool:
    """Whether two unseen cards could raise the build and then capture it."""
    if total_of(build.cards) != build.value:
        return False
    return any(
        build.value + rank_of(card) in view.rules.values_of(captor)
        for card in _one_of_each_rank(view)
        for captor in _one_of_each_rank(view)
    )


def scoring(view: View, cards: Cards) -> Cards:
    """Those of the cards that are worth points in themselves."""
    return union(card for card in each(cards) if card_points(view.rules, card))


def is_theirs(view: View, build: Build) -> bool:
    return view.rules.side_of(build.owner) != view.rules.side_of(view.seat)


def _opponent_is_next(view: View) -> bool:
    """Not so after the round's last card, nor when a new deal would give the mover the lead."""
    left = view.rules.left_of(view.seat)
    if sum(view.hand_sizes) == 1:
        return view.stock_size > 0 and view.seat == view.dealer and not view.rules.draw
    return view.hand_sizes[left] > 0


def _replies(view: View, move: Move | None) -> list[View]:
    """The table after the move, as a player holding one unseen card and no duties would face it."""
    table = after(view, move)
    builds = tuple(build._replace(owner=view.seat) for build in table.builds)
    table = table._replace(builds=builds, turn=view.rules.left_of(view.seat))
    return [table._replace(hand=card) for card in _one_of_each_rank(view)]


def _one_of_each_rank(view: View) -> list[Card]:
    unseen = view.unseen
    return [cards & -cards for of_rank in OF_RANK.values() if (cards := unseen & of_rank)]
