"""What is wrong with the tempting move, in facts that don't hold of the move played."""

from collections.abc import Iterator

from game.engine import Kind, Move, View, is_legal, is_sweep
from game.engine.candidates import candidate_captures
from game.engine.cards import BIG_CASSINO, CAPTORS, OF_RANK, SPADES, each, rank_of, union
from game.engine.scoring import CARDS_TO_CLINCH, pooled
from game.engine.sentences import Sentence, say
from game.mina.advice.threats import (
    after,
    best_reply,
    can_be_raised,
    chance_held,
    is_theirs,
    scoring,
    sweepers,
    takers,
)
from game.mina.counting_out import counts_out

# A capture can probably wait if the chance that an opponent holds a card for it is under this.
UNLIKELY = 0.4


def objections(view: View, move: Move, other: Move) -> Iterator[Sentence]:
    """Those that hold, the weightiest first."""
    if counts_out(view, move) or counts_out(view, other):
        return
    if (ranks := sweepers(view, other)) and not sweepers(view, move):
        yield say("leaves_sweep", other=other, rank=ranks[0])
    yield from _points_risked(view, move, other)
    for build in view.builds:
        if is_theirs(view, build) and build.cards & move.taken & ~other.taken:
            yield say("leaves_build", other=other, value=build.value)
    if other.kind is Kind.CAPTURE:
        yield from _against_capture(view, move, other)
    if other.kind is Kind.BUILD:
        yield from _against_build(view, move, other)
    yield from _chances_spent(view, move, other)
    if (reply := best_reply(view, other)) and reply.taken.bit_count() > 1:
        ours = best_reply(view, move)
        if not ours or ours.taken.bit_count() < reply.taken.bit_count():
            count = reply.taken.bit_count()
            yield say("opens_capture", other=other, rank=rank_of(reply.card), count=count)
    if other.kind is move.kind is Kind.TRAIL:
        count, fewer = (takers(view, one, one.card).bit_count() for one in (other, move))
        if count > fewer > 0:
            yield say("easier_to_take", other=other, count=count, fewer=fewer)


def weak_objections(view: View, move: Move, other: Move) -> Iterator[Sentence]:
    """Facts that are worth giving only when the moves are too far apart to be called close."""
    if other.kind is not Kind.CAPTURE or counts_out(view, move) or counts_out(view, other):
        return
    if candidate_captures(after(view, move)) and not candidate_captures(after(view, other)):
        yield say("nothing_next", other=other)
    if other.card != move.card and not scoring(view, other.cards) and not is_sweep(view, other):
        yield say("spends_for_little", other=other, count=other.cards.bit_count())


def _points_risked(view: View, move: Move, other: Move) -> Iterator[Sentence]:
    """Scoring cards that an unseen card could take after the other move, but not after this."""
    exposed = scoring(view, after(view, other).loose)
    for card in sorted(each(exposed), key=lambda card: card != BIG_CASSINO):
        if (threats := takers(view, other, card)) and not takers(view, move, card):
            yield say("exposes_points", other=other, card=card, rank=rank_of(threats))
    if other.taken and move.kind is not Kind.TRAIL:
        usable = union(capture.card for capture in candidate_captures(after(view, other)))
        saved = move.card | (view.hand & CAPTORS[move.value] if move.value else 0)
        for card in each(scoring(view, saved) & ~other.card & ~usable):
            yield say("strands_points", other=other, card=card)


def _against_capture(view: View, move: Move, other: Move) -> Iterator[Sentence]:
    later, count = after(view, move), other.cards.bit_count()
    for capture in candidate_captures(later):
        is_larger = capture.card == other.card and capture.cards.bit_count() > count
        if is_larger and capture.taken & move.card:
            yield say("can_grow", other=other, count=count, more=capture.cards.bit_count())
    if move.kind is Kind.BUILD and (more := move.cards.bit_count() + 1) > count:
        yield say("build_wins_more", other=other, count=count, more=more)
    if other.card != move.card and _is_still_there(view, move, other):
        yield from _reasons_to_wait(view, move, other)
    if move.kind is Kind.CAPTURE:
        yield from _races(view, move, other)


def _is_still_there(view: View, move: Move, other: Move) -> bool:
    later = after(view, move)
    return not move.taken & other.taken and is_legal(later, other)


def _reasons_to_wait(view: View, move: Move, other: Move) -> Iterator[Sentence]:
    threats = takers(view, move, other.taken)
    count = threats.bit_count()
    if not threats:
        is_last_deal = view.stock_size == 0 and move.kind is Kind.TRAIL
        yield say("keep_for_last" if is_last_deal else "can_wait", other=other)
    more = takers(view, other, move.taken).bit_count()
    if move.kind is Kind.CAPTURE and more > count:
        yield say("less_urgent", other=other)
    if chance_held(view, threats) < UNLIKELY:
        yield say("can_likely_wait", other=other, count=count, unseen=view.unseen.bit_count())


def _races(view: View, move: Move, other: Move) -> Iterator[Sentence]:
    size, other_size = move.cards.bit_count(), other.cards.bit_count()
    is_settled = max(map(int.bit_count, pooled(view.rules, view.piles))) >= CARDS_TO_CLINCH
    if is_settled and other_size > size:
        yield say("cards_settled", other=other)
    if not is_settled and size > other_size:
        yield say("fewer_cards", other=other, count=other_size)
    if (move.cards & SPADES).bit_count() > (other.cards & SPADES).bit_count():
        yield say("fewer_spades", other=other)


def _against_build(view: View, move: Move, other: Move) -> Iterator[Sentence]:
    count = takers(view, other, other.cards).bit_count()
    if count > (takers(view, move, move.cards) if move.value else 0).bit_count():
        if prizes := scoring(view, other.cards & ~move.cards):
            card = max(each(prizes))
            yield say("build_risks_points", other=other, card=card, count=count)
        yield say("build_at_risk", other=other, count=count)
    if move.value and not can_be_raised(view, move) and can_be_raised(view, other):
        yield say("build_is_single", other=other)


def _chances_spent(view: View, move: Move, other: Move) -> Iterator[Sentence]:
    """What the tempting move's card could still do, if it stayed in the hand."""
    if other.card == move.card:
        return
    rank = rank_of(other.card)
    if other.kind is Kind.TRAIL:
        for capture in candidate_captures(after(view, move)):
            if capture.card == other.card:
                yield say("spends_captor", other=other, cards=capture.taken)
    if view.hand & OF_RANK[rank] == other.card:
        for card in each(scoring(view, view.unseen & OF_RANK[rank])):
            yield say("spends_match", other=other, rank=rank, card=card)
