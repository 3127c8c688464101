"""What speaks for a move."""

from collections.abc import Iterator
from itertools import chain, islice

from game.engine import Kind, Move, View, is_sweep
from game.engine.candidates import candidate_captures, trails
from game.engine.cards import SPADES, each, rank_of, total_of, union
from game.engine.duties import own_builds
from game.engine.scoring import pooled
from game.engine.sentences import Sentence, say
from game.engine.state import owner_after, table_of
from game.engine.writer import MOST_NAMED
from game.mina.advice.clinching import clinches_match
from game.mina.advice.threats import (
    after,
    can_be_raised,
    captor_rank,
    is_theirs,
    matching,
    own_items,
    own_points,
    own_races,
    scoring,
    sweepers,
    takers,
)
from game.mina.counting_out import counts_out


def forced(view: View, move: Move) -> Sentence:
    """For a turn with one legal move."""
    if move.kind is Kind.TRAIL:
        return say("forced_trail", card=move.card)
    return say("forced_by_build" if own_builds(view) else "forced_by_match")


def merits(view: View, move: Move, *, is_compared: bool = False) -> list[Sentence]:
    """One or two, the weightier first. Beside a comparison, none is about a third choice."""
    found, most = _trail_merits(view, move), 1
    if move.kind is Kind.CAPTURE:
        found, most = chain([_winnings(view, move)], _capture_outcomes(view, move)), 2
    if move.kind is Kind.BUILD:
        found, most = chain([_gathering(view, move)], _build_safety(view, move)), 2
    if counts_out(view, move):
        return [say("counts_out")]
    if clinches_match(view, move):
        return [say("clinches_match")]
    if move.kind is Kind.BUILD and owner_after(view, move) != view.seat:
        return [say("adds_for_partner", value=move.value)]
    skipped = ("leaves_sweep", "takes_in_time") if is_compared else ()
    return list(islice((one for one in found if one.code not in skipped), most))


def _winnings(view: View, move: Move) -> Sentence:
    """What reaches the pile, which includes the card played."""
    count, points = move.cards.bit_count(), own_points(view, move.cards)
    prizes = union(card for card in each(move.cards) if own_points(view, card))
    if (sweeps := view.rules.in_force.sweeps) and is_sweep(view, move):
        if sweeps.cancel or sweeps not in own_items(view):
            return say("sweeps_to_cancel", count=count)
        return say("sweeps", count=count, points=points + sweeps.points)
    if prizes.bit_count() > MOST_NAMED:
        return say("wins_points", count=count, points=points)
    if prizes:
        return say("wins_prizes", count=count, points=points, cards=prizes)
    if spades := (move.cards & SPADES).bit_count():
        return say("wins_spades", count=count, spades=spades)
    return say("wins_cards", count=count)


def _capture_outcomes(view: View, move: Move) -> Iterator[Sentence]:
    rules, left = view.rules, table_of(view) & ~move.taken
    pile = pooled(rules, view.piles)[rules.side_of(view.seat)]
    won = pile | move.cards
    for majority in own_races(view).values():
        before, now = ((cards & majority.cards).bit_count() for cards in (pile, won))
        if before < majority.to_clinch <= now and majority.name in ("cards", "spades"):
            yield say(f"clinches_{majority.name}", points=majority.points)
    if not view.stock_size and sum(view.hand_sizes) == 1:
        if left:
            yield say("wins_leftovers")
        return
    for build in view.builds:
        if build.cards & move.taken and is_theirs(view, build):
            yield say("steals_build", value=build.value)
    if left and not takers(view, move, left):
        yield say("leaves_nothing")
    if not sweepers(view, move):
        yield from _sweeps_avoided(view, candidate_captures(view))
    for card in each(scoring(view, move.taken)):
        if threats := takers(view, None, card):
            yield say("takes_in_time", card=card, rank=captor_rank(view, threats))


def _gathering(view: View, move: Move) -> Sentence:
    for build in view.builds:
        if build.cards & move.taken and build.value != move.value and is_theirs(view, build):
            return say("raises_build", value=build.value, rank=move.value)
    prizes, count = scoring(view, move.cards), move.cards.bit_count()
    if 0 < prizes.bit_count() <= MOST_NAMED:
        return say("gathers_prizes", count=count, cards=prizes, rank=move.value)
    return say("gathers", count=count, rank=move.value)


def _build_safety(view: View, move: Move) -> Iterator[Sentence]:
    count = (view.unseen & view.rules.in_force.values.captors[move.value]).bit_count()
    if view.rules.open_builds and total_of(move.cards) == move.value < view.rules.highest_value:
        yield say("open_to_sums")
        return
    if not count:
        yield say("safe_unless_raised" if can_be_raised(view, move) else "safe", rank=move.value)
    if count == 1:
        yield say("one_unseen", rank=move.value)
    if total_of(move.cards) != move.value:
        yield say("multiple")
    yield say("some_unseen", rank=move.value, count=count)


def _trail_merits(view: View, move: Move) -> Iterator[Sentence]:
    card, kept = move.card, view.hand ^ move.card
    threats = takers(view, move, card).bit_count()
    if not sweepers(view, move):
        yield from _sweeps_avoided(view, trails(view))
        if cards := sweepers(view, None):
            yield say("blocks_sweep", card=card, rank=captor_rank(view, cards))
    elif (count := sweepers(view, move).bit_count()) < min(
        (sweepers(view, other).bit_count() for other in trails(view) if other != move), default=0
    ):
        yield say("fewest_sweepers", card=card, count=count)
    if kept & matching(view, card):
        yield say("pair", card=card, rank=rank_of(card))
    for capture in candidate_captures(after(view, move)):
        if capture.taken & card:
            yield say("sets_up", cards=capture.taken, card=capture.card)
    if not threats:
        yield say("safe_trail", card=card)
    if (prizes := scoring(view, kept)) and not scoring(view, card):
        yield say("keeps_points", cards=prizes)
    others = [
        takers(view, other, other.card).bit_count() for other in trails(view) if other != move
    ]
    if others and threats < min(others):
        yield say("safest_trail", card=card, count=threats)
    if kept & SPADES and not card & SPADES and not scoring(view, card):
        yield say("keeps_spades", cards=kept & SPADES)
    if not view.rules.values_of(card):
        yield say("face_trail", card=card)
    lowest = min((min(view.rules.values_of(one), default=0) for one in each(kept)), default=0)
    if captor_rank(view, card) < lowest:
        yield say("lowest_trail", card=card)
    if not scoring(view, card) and not card & SPADES:
        yield say("cheap_trail", card=card)
    yield say("plain_trail", card=card, count=threats)


def _sweeps_avoided(view: View, others: list[Move]) -> Iterator[Sentence]:
    for other in others:
        if cards := sweepers(view, other):
            yield say("leaves_sweep", other=other, rank=captor_rank(view, cards))
