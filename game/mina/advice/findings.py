"""Where a move falls short of a better one, as codes and facts.

Hints, the review and puzzles each pick the findings that they have words for. Nothing here
judges which move is the better: given any two, it says what the first misses or leaves.
"""

from collections.abc import Iterator

from game.engine import Kind, Move, Replay, View, is_legal, is_sweep, score_round
from game.engine.candidates import candidate_captures
from game.engine.cards import BIG_CASSINO, OF_RANK, SPADES, each, rank_of, union
from game.engine.scoring import pooled
from game.engine.sentences import Sentence, say
from game.engine.state import owner_after, sweep_points
from game.engine.traditions import MOST_CARDS
from game.mina.advice.threats import (
    after,
    best_reply,
    can_be_raised,
    captor_rank,
    chance_held,
    is_theirs,
    matching,
    own_races,
    scoring,
    sweepers,
    takers,
)
from game.mina.counting_out import counts_out

# A capture can probably wait if the chance that an opponent holds a card for it is under this.
UNLIKELY = 0.4


def shortfalls(view: View, move: Move, better: Move) -> Iterator[Sentence]:
    """What the mover can see against a move, and not against the better. The weightiest first."""
    if counts_out(view, move):
        return
    if counts_out(view, better):
        yield say("misses_counting_out")
        return
    yield from _sweeps(view, move, better)
    yield from _left_on_table(view, move, better)
    yield from _points_risked(view, move, better)
    if move.kind is Kind.CAPTURE:
        yield from _against_capture(view, move, better)
    if move.kind is Kind.BUILD:
        yield from _against_build(view, move, better)
    yield from _chances_missed(move, better)
    yield from _chances_spent(view, move, better)
    yield from _openings_given(view, move, better)
    if move.kind is Kind.CAPTURE:
        yield from _little_won(view, move, better)


def shortfalls_at_end(view: View, line: Replay, better: Replay) -> Iterator[Sentence]:
    """Of two ways to play a two-player round out from this view. The weightiest first.

    `count` is how many of a thing there are after this line, and `best` after the better.
    """
    seat, rival = view.seat, 1 - view.seat
    end, best_end = line.state, better.state
    pile, best_pile = end.piles[seat], best_end.piles[seat]
    sheet, best_sheet = score_round(end).sheet, score_round(best_end).sheet

    if best_end.last_capturer == seat and end.last_capturer == rival:
        yield say("ends_without_last", cards=better.leftovers)
    if best_sheet[seat].get("cards", 0) > sheet[seat].get("cards", 0):
        yield say("ends_without_cards", count=pile.bit_count(), best=best_pile.bit_count())
    elif best_sheet[rival].get("cards", 0) < sheet[rival].get("cards", 0):
        yield say("ends_giving_cards", count=pile.bit_count(), best=best_pile.bit_count())
    if prizes := scoring(view, best_pile & end.piles[rival]):
        yield say("ends_without_prizes", cards=prizes)
    if best_sheet[seat].get("spades", 0) > sheet[seat].get("spades", 0):
        count, best = (pile & SPADES).bit_count(), (best_pile & SPADES).bit_count()
        yield say("ends_without_spades", count=count, best=best)
    if view.rules.in_force.sweeps:
        count, best = (one.sweeps[rival] - view.sweeps[rival] for one in (end, best_end))
        if count > best:
            yield say("ends_giving_sweep", count=count, best=best)
        count, best = (one.sweeps[seat] - view.sweeps[seat] for one in (end, best_end))
        if count < best:
            yield say("ends_without_sweep", count=count, best=best)


def _sweeps(view: View, move: Move, better: Move) -> Iterator[Sentence]:
    if sweep_points(view) and is_sweep(view, better) and not is_sweep(view, move):
        yield say("misses_sweep")
    if (cards := sweepers(view, move)) and not sweepers(view, better):
        yield say("leaves_sweep", rank=captor_rank(view, cards))


def _left_on_table(view: View, move: Move, better: Move) -> Iterator[Sentence]:
    left = better.taken & ~move.taken
    for build in view.builds:
        if build.cards & left and is_theirs(view, build):
            yield say("leaves_build", value=build.value)
    if prizes := scoring(view, left):
        yield say("misses_points", cards=prizes)


def _points_risked(view: View, move: Move, better: Move) -> Iterator[Sentence]:
    """Scoring cards that an unseen card could take after this move, but not after the better."""
    loose = scoring(view, after(view, move).loose)
    for card in sorted(each(loose), key=lambda card: card != BIG_CASSINO):
        if (threats := takers(view, move, card)) and not takers(view, better, card):
            code = "trails_points" if card == move.card else "exposes_points"
            yield say(code, card=card, rank=captor_rank(view, threats))
    if move.taken and better.kind is not Kind.TRAIL:
        usable = union(capture.card for capture in candidate_captures(after(view, move)))
        saved = better.card | view.hand & view.rules.in_force.values.captors[better.value]
        for card in each(scoring(view, saved) & ~move.card & ~usable):
            yield say("strands_points", card=card)


def _against_capture(view: View, move: Move, better: Move) -> Iterator[Sentence]:
    later, count = after(view, better), move.cards.bit_count()
    for capture in candidate_captures(later):
        is_larger = capture.card == move.card and capture.cards.bit_count() > count
        if is_larger and capture.taken & better.card:
            yield say("can_grow", count=count, more=capture.cards.bit_count())
    if better.kind is Kind.BUILD and (more := better.cards.bit_count() + 1) > count:
        yield say("build_wins_more", count=count, more=more)
    if move.card != better.card and not move.taken & better.taken and is_legal(later, move):
        yield from _reasons_to_wait(view, move, better)
    if better.kind is Kind.CAPTURE:
        yield from _races(view, move, better)


def _reasons_to_wait(view: View, move: Move, better: Move) -> Iterator[Sentence]:
    """For a capture that would still be there after the better move."""
    threats = takers(view, better, move.taken)
    count = threats.bit_count()
    if not threats:
        is_last_deal = view.stock_size == 0 and better.kind is Kind.TRAIL
        yield say("keep_for_last" if is_last_deal else "can_wait")
    if better.kind is Kind.CAPTURE and takers(view, move, better.taken).bit_count() > count:
        yield say("less_urgent")
    if chance_held(view, threats) < UNLIKELY:
        yield say("can_likely_wait", count=count, unseen=view.unseen.bit_count())


def _races(view: View, move: Move, better: Move) -> Iterator[Sentence]:
    count, more = move.cards.bit_count(), better.cards.bit_count()
    if race := own_races(view).get(MOST_CARDS.name):
        is_settled = max(map(int.bit_count, pooled(view.rules, view.piles))) >= race.to_clinch
        if is_settled and count > more:
            yield say("cards_settled")
        if not is_settled and count < more:
            yield say("fewer_cards", count=count, more=more, points=race.points)
    if (move.cards & SPADES).bit_count() < (better.cards & SPADES).bit_count():
        yield say("fewer_spades")


def _against_build(view: View, move: Move, better: Move) -> Iterator[Sentence]:
    threats = takers(view, move, move.cards)
    count = threats.bit_count()
    fewer = takers(view, better, better.cards).bit_count() if better.value else 0
    # A build that stays a partner's is sure to have an unseen taker: the partner's own card.
    if count > fewer and owner_after(view, move) == view.seat:
        if prizes := scoring(view, move.cards & ~better.cards):
            yield say("build_risks_points", card=max(each(prizes)), count=count)
        yield say("build_at_risk", count=count, rank=captor_rank(view, threats))
    if better.value and not can_be_raised(view, better) and can_be_raised(view, move):
        yield say("build_is_single")


def _chances_missed(move: Move, better: Move) -> Iterator[Sentence]:
    more = better.cards.bit_count()
    if better.kind is Kind.CAPTURE and move.kind is not Kind.CAPTURE:
        yield say("misses_capture", more=more)
    if better.kind is Kind.BUILD and move.kind is Kind.TRAIL:
        yield say("misses_building", card=move.card, more=more)


def _chances_spent(view: View, move: Move, better: Move) -> Iterator[Sentence]:
    """What the move's card could still do, if it stayed in the hand."""
    if move.card == better.card:
        return
    rank = rank_of(move.card)
    if move.kind is Kind.TRAIL:
        for capture in candidate_captures(after(view, better)):
            if capture.card == move.card:
                yield say("spends_captor", cards=capture.taken)
    if view.hand & matching(view, move.card) == move.card == view.hand & OF_RANK[rank]:
        for card in each(scoring(view, view.unseen & OF_RANK[rank])):
            yield say("spends_match", rank=rank, card=card)


def _openings_given(view: View, move: Move, better: Move) -> Iterator[Sentence]:
    if (reply := best_reply(view, move)) and (count := reply.taken.bit_count()) > 1:
        otherwise = best_reply(view, better)
        if not otherwise or otherwise.taken.bit_count() < count:
            yield say("opens_capture", rank=captor_rank(view, reply.card), count=count)
    if move.kind is better.kind is Kind.TRAIL:
        count, fewer = (takers(view, one, one.card).bit_count() for one in (move, better))
        if count > fewer > 0:
            yield say("easier_to_take", count=count, fewer=fewer)


def _little_won(view: View, move: Move, better: Move) -> Iterator[Sentence]:
    if candidate_captures(after(view, better)) and not candidate_captures(after(view, move)):
        yield say("nothing_next")
    if move.card != better.card and not scoring(view, move.cards) and not is_sweep(view, move):
        yield say("spends_for_little", count=move.cards.bit_count())
