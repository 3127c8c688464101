"""What the cards that a player has not seen could do to the table that a move leaves.

Where the move is `None`, the table is taken as it lies.
"""

from math import comb

from game.engine import Build, Card, Cards, Kind, Move, View, is_legal
from game.engine.candidates import candidate_captures
from game.engine.cards import OF_RANK, each, rank_of, total_of, union
from game.engine.dealing import stock_after_turn
from game.engine.groups import shapes_in, tally_with
from game.engine.score_items import Majority, Prizes, ScoreItem
from game.engine.scoring import items_open_to, scoring_cards
from game.engine.state import loose_after, owner_after, summable, sweep_points, table_of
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


def sweepers(view: View, move: Move | None) -> Cards:
    """The unseen cards with which the next player would score a sweep."""
    if not _opponent_is_next(view) or (move and counts_out(view, move)):
        return 0
    return union(
        _unseen_like(view, reply.hand)
        for reply in _replies(view, move)
        if sweep_points(reply) and is_legal(reply, Move(Kind.CAPTURE, reply.hand, table_of(reply)))
    )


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
        if values := view.rules.values_of(card):
            return any(value in built or is_in_a_group(value) for value in values)
        return bool(loose & OF_RANK[rank_of(card)])

    return union(_unseen_like(view, card) for card in _one_of_each_kind(view) if takes(card))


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
        for card in _one_of_each_kind(view)
        for captor in _one_of_each_kind(view)
    )


def scoring(view: View, cards: Cards) -> Cards:
    """Those of the cards that are worth points in themselves, to some side in this round."""
    return cards & scoring_cards(view)


def own_items(view: View) -> list[ScoreItem]:
    """What the viewer's side can score in this round."""
    return items_open_to(view, view.rules.side_of(view.seat))


def own_points(view: View, cards: Cards) -> int:
    """What these cards would score by themselves for the viewer's side."""
    return sum(item.points_in(cards) for item in own_items(view) if isinstance(item, Prizes))


def own_races(view: View) -> dict[str, Majority]:
    """The majorities that the viewer's side can score in this round, by name."""
    return {item.name: item for item in own_items(view) if isinstance(item, Majority)}


def captor_rank(view: View, cards: Cards) -> int:
    """What to call the first of these cards in a hand, where 2♠ may be a 15."""
    return view.rules.top_value_of(cards & -cards)


def matching(view: View, card: Card) -> Cards:
    """The cards that would take this one if it lay alone."""
    values, rank = view.rules.in_force.values, rank_of(card)
    return values.captors[rank] | values.valueless & OF_RANK[rank]


def _unseen_like(view: View, card: Card) -> Cards:
    """The unseen cards that capture just as this one does."""
    values = view.rules.values_of
    return union(
        one for one in each(view.unseen & OF_RANK[rank_of(card)]) if values(one) == values(card)
    )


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
    stock = stock_after_turn(view.rules, view.stock_size, empties_hands=sum(view.hand_sizes) == 1)
    table = table._replace(builds=builds, turn=view.rules.left_of(view.seat), stock_size=stock)
    return [table._replace(hand=card) for card in _one_of_each_kind(view)]


def _one_of_each_kind(view: View) -> list[Card]:
    kinds = {(rank_of(card), view.rules.values_of(card)): card for card in each(view.unseen)}
    return list(kinds.values())
