"""Each finding and each sentence of a hint, by its code, and a check of it against the engine."""

from game import engine, mina
from game.engine import Kind, Move
from game.engine.cards import ALL_CARDS, OF_RANK, SPADES, each, rank_of, total_of
from game.engine.scoring import pooled
from game.engine.state import table_of
from game.mina.advice.review import Verdict, thresholds
from tests.mina.games import view
from tests.mina.trials import (
    answers_to_build,
    called,
    captures_again,
    endings,
    left_by,
    points_for,
    replies,
    scoring,
    solved,
    sweepers,
    takers,
    unseen,
)

CLAIMS = {}


def claim(check):
    return CLAIMS.setdefault(check.__name__, check)


def size(cards):
    return cards.bit_count()


def legal(state, kind=None):
    return [move for move in engine.legal_moves(state) if kind in (None, move.kind)]


def other_trails(state, move):
    return [other for other in legal(state, Kind.TRAIL) if other != move]


def takes_their_build(state, move, value):
    side_of = state.rules.side_of
    theirs = [build for build in state.builds if side_of(build.owner) != side_of(state.turn)]
    return [build for build in theirs if build.value == value and build.cards & move.taken]


# A forced move.


def forced(state, move):
    return legal(state) == [move]


@claim
def forced_trail(state, move, card):
    return forced(state, move) and state.hand == card and not move.taken


@claim
def forced_by_build(state, move):
    return forced(state, move) and any(build.owner == state.turn for build in state.builds)


@claim
def forced_by_match(state, move):
    return forced(state, move) and move.taken & OF_RANK[rank_of(move.card)]


# A capture.


@claim
def wins_cards(state, move, count):
    return move.kind is Kind.CAPTURE and size(move.cards) == count


@claim
def sweeps(state, move, count, points):
    is_sweep = state.rules.sweeps and sum(engine.play(state, move).sweeps) > sum(state.sweeps)
    return is_sweep and wins_points(state, move, count, points - 1)


@claim
def sweeps_to_cancel(state, move, count):
    return sum(engine.play(state, move).sweeps) > sum(state.sweeps) and wins_cards(
        state, move, count
    )


@claim
def counts_out(state, move):
    after = engine.play(state, move)
    has_won = engine.score_round(after).winner == state.rules.side_of(state.turn)
    return after.is_over and any(after.hands) and has_won


@claim
def clinches_match(state, move):
    return winners_from(engine.play(state, move)) == {state.rules.side_of(state.turn)}


def winners_from(state):
    """Of the match, over every way of playing the round out."""
    if state.is_over:
        return {engine.score_round(state).winner}
    return {side for move in legal(state) for side in winners_from(engine.play(state, move))}


@claim
def adds_for_partner(state, move, value):
    made = engine.play(state, move).builds[-1]
    return (made.value, made.owner) == (value, (state.turn + 2) % 4)


@claim
def open_to_sums(state, move):
    return state.rules.open_builds and engine.play(state, move).builds[-1].is_single


@claim
def wins_points(state, move, count, points):
    return wins_cards(state, move, count) and points_for(state, move.cards) == points


@claim
def wins_prizes(state, move, count, points, cards):
    prizes = sum(card for card in each(move.cards) if points_for(state, card))
    return wins_points(state, move, count, points) and cards == prizes


@claim
def wins_spades(state, move, count, spades):
    return wins_cards(state, move, count) and size(move.cards & SPADES) == spades


def at_worst(state, move):
    """The mover's score if one opponent won every other card."""
    pile = pooled(state.rules, state.piles)[state.rules.side_of(state.turn)] | move.cards
    scores = tuple(state.scores[side] for side in state.rules.sides_from(state.turn))
    piles = (pile, ALL_CARDS ^ pile, 0, 0)[: state.rules.players]
    worst = state._replace(piles=piles, scores=scores)
    return engine.score_round(worst).sheet[0]


@claim
def clinches_cards(state, move, points):
    return at_worst(state, move)["cards"] == points


@claim
def clinches_spades(state, move, points):
    return at_worst(state, move)["spades"] == points


@claim
def wins_leftovers(state, move):
    rest = table_of(state) & ~move.taken
    return rest and engine.play(state, move).piles[state.turn] & rest == rest


@claim
def steals_build(state, move, value):
    return takes_their_build(state, move, value)


@claim
def leaves_nothing(state, move):
    return not takers(state, move, ALL_CARDS)


@claim
def takes_in_time(state, move, card, rank):
    return card & move.taken and takers(state, None, card) & called(state, rank)


# A build.


@claim
def gathers(state, move, count, rank):
    return (size(move.cards), move.value) == (count, rank) and state.hand & called(state, rank)


@claim
def gathers_prizes(state, move, count, cards, rank):
    return gathers(state, move, count, rank) and cards == scoring(state, move.cards)


@claim
def raises_build(state, move, value, rank):
    return takes_their_build(state, move, value) and move.value == rank != value


@claim
def safe(state, move, rank):
    return some_unseen(state, move, rank, 0) and not answers_to_build(state, move)


@claim
def safe_unless_raised(state, move, rank):
    raises = (reply.value > rank for reply in answers_to_build(state, move))
    return some_unseen(state, move, rank, 0) and all(raises)


@claim
def one_unseen(state, move, rank):
    return some_unseen(state, move, rank, 1)


@claim
def some_unseen(state, move, rank, count):
    return move.value == rank and size(takers(state, move, move.card)) == count


@claim
def multiple(state, move):
    return all(reply.value in (0, move.value) for reply in answers_to_build(state, move))


# A trail.


@claim
def blocks_sweep(state, move, card, rank):
    return (
        card == move.card
        and sweepers(state, None) & called(state, rank)
        and not sweepers(state, move)
    )


@claim
def fewest_sweepers(state, move, card, count):
    others = (size(sweepers(state, other)) for other in other_trails(state, move))
    return card == move.card and 0 < size(sweepers(state, move)) == count < min(others)


@claim
def pair(state, move, card, rank):
    return any(one.taken & card and one.card & OF_RANK[rank] for one in captures_again(state, move))


@claim
def sets_up(state, move, cards, card):
    return cards & move.card and Move(Kind.CAPTURE, card, cards) in captures_again(state, move)


@claim
def safe_trail(state, move, card):
    return plain_trail(state, move, card, 0)


@claim
def plain_trail(state, move, card, count):
    return card == move.card and size(takers(state, move, card)) == count


@claim
def safest_trail(state, move, card, count):
    others = (size(takers(state, other, other.card)) for other in other_trails(state, move))
    return plain_trail(state, move, card, count) and count < min(others)


@claim
def keeps_points(state, move, cards):
    return cards == scoring(state, state.hand) and not cards & move.card


@claim
def keeps_spades(state, move, cards):
    return cards == state.hand & SPADES and not cards & move.card


@claim
def face_trail(state, move, card):
    return card == move.card and not state.rules.values_of(card)


@claim
def lowest_trail(state, move, card):
    others = list(each(state.hand ^ card))
    return others and all(
        min(state.rules.values_of(one)) > max(state.rules.values_of(card)) for one in others
    )


@claim
def cheap_trail(state, move, card):
    return card == move.card and not card & SPADES and not scoring(state, card)


# Where another move falls short.


@claim
def misses_counting_out(state, move, other):
    return counts_out(state, move) and not counts_out(state, other)


@claim
def misses_sweep(state, move, other):
    ours, theirs = (sum(engine.play(state, one).sweeps) for one in (move, other))
    return state.rules.sweeps and ours > theirs


@claim
def misses_points(state, move, other, cards):
    return cards == scoring(state, move.taken & table_of(left_by(state, other)) & ~other.cards) != 0


@claim
def misses_capture(state, move, other, more):
    return wins_cards(state, move, more) and other.kind is not Kind.CAPTURE


@claim
def misses_building(state, move, other, card, more):
    is_loose = card & other.card & left_by(state, other).loose
    return is_loose and move.kind is Kind.BUILD and size(move.cards) == more


@claim
def leaves_sweep(state, move, other, rank):
    is_next = engine.play(state, other).turn != state.turn
    return is_next and sweepers(state, other) & called(state, rank) and not sweepers(state, move)


@claim
def exposes_points(state, move, other, card, rank):
    is_exposed = takers(state, other, card) & called(state, rank)
    return scoring(state, card) and is_exposed and not takers(state, move, card)


@claim
def trails_points(state, move, other, card, rank):
    return card == other.card and exposes_points(state, move, other, card, rank)


@claim
def strands_points(state, move, other, card):
    is_kept = scoring(state, card) & state.hand & ~other.card
    return is_kept and all(one.card != card for one in captures_again(state, other))


@claim
def leaves_build(state, move, other, value):
    return set(takes_their_build(state, move, value)) & set(left_by(state, other).builds)


@claim
def can_grow(state, move, other, count, more):
    later = [size(one.cards) for one in captures_again(state, move) if one.card == other.card]
    return wins_cards(state, other, count) and count < more and more in later


@claim
def build_wins_more(state, move, other, count, more):
    return move.value and wins_cards(state, other, count) and count < more == size(move.cards) + 1


def threats_to_waiting(state, move, other):
    assert other in captures_again(state, move)
    return size(takers(state, move, other.taken))


@claim
def can_wait(state, move, other):
    return threats_to_waiting(state, move, other) == 0


@claim
def keep_for_last(state, move, other):
    return can_wait(state, move, other) and not state.stock


@claim
def less_urgent(state, move, other):
    return threats_to_waiting(state, move, other) < size(takers(state, other, move.taken))


@claim
def can_likely_wait(state, move, other, count, unseen):
    is_few = 2 * count < unseen == size(view(state).unseen)
    return is_few and threats_to_waiting(state, move, other) == count


@claim
def cards_settled(state, move, other):
    is_settled = any(size(pile) > 26 for pile in pooled(state.rules, state.piles))
    return is_settled and size(other.cards) > size(move.cards)


@claim
def fewer_cards(state, move, other, count, more, points):
    is_fewer = wins_cards(state, other, count) and wins_cards(state, move, more) and count < more
    return is_fewer and clinches_cards(state, move._replace(taken=ALL_CARDS), points)


@claim
def fewer_spades(state, move, other):
    return size(other.cards & SPADES) < size(move.cards & SPADES)


def risks_own_build(state, other, count):
    is_own = left_by(state, other).builds[-1].owner == state.turn
    return is_own and count and some_unseen(state, other, other.value, count)


@claim
def build_at_risk(state, move, other, count, rank):
    return risks_own_build(state, other, count) and takers(state, other, other.card) & called(
        state, rank
    )


@claim
def build_risks_points(state, move, other, card, count):
    return risks_own_build(state, other, count) and card & scoring(state, other.cards)


@claim
def build_is_single(state, move, other):
    return total_of(other.cards) == other.value and answers_to_build(state, other)


@claim
def spends_captor(state, move, other, cards):
    return Move(Kind.CAPTURE, other.card, cards) in captures_again(state, move)


@claim
def spends_match(state, move, other, rank, card):
    is_only = state.hand & OF_RANK[rank] == other.card != move.card
    return is_only and card & scoring(state, unseen(state)) & OF_RANK[rank]


@claim
def opens_capture(state, move, other, rank, count):
    card = next(each(unseen(state) & called(state, rank)))
    return count in [size(reply.taken) for reply in replies(state, other, card)]


@claim
def easier_to_take(state, move, other, count, fewer):
    counts = [size(takers(state, one, one.card)) for one in (other, move)]
    return counts == [count, fewer] and count > fewer


@claim
def nothing_next(state, move, other):
    return not captures_again(state, other) and captures_again(state, move)


@claim
def spends_for_little(state, move, other, count):
    return wins_points(state, other, count, 0) and other.taken != table_of(state)


# The two moves, tried against hands that the others might hold.


def gap(state, move, other):
    ours, theirs = mina.appraise(view(state), [move, other], seed="hint")
    return ours - theirs


@claim
def close(state, move, other):
    inaccuracy, found = thresholds(state.rules)[Verdict.INACCURACY] + 0.05, gap(state, move, other)
    return abs(found) < inaccuracy or (found < 0 and mina.hint(view(state)).move == move)


@claim
def still_close(state, move):
    return close(state, move, mina.explain(view(state), move).sentences[-2].facts["other"])


@claim
def tests_a_little_worse(state, move, other):
    return 0 < gap(state, move, other) < 1


@claim
def tests_worse(state, move, other, points):
    return abs(gap(state, move, other) - points) <= 0.5


# The two moves, counted to the end of the round.


@claim
def level(state, move, other):
    return solved(state, move) == solved(state, other)


@claim
def ends_match_worse(state, move, other):
    return solved(state, move)[0] > solved(state, other)[0]


@claim
def ends_worse(state, move, other, points):
    return solved(state, move)[1] - solved(state, other)[1] == points > 0


def ends_with_less(measure):
    """A claim that best play after the other move can end with less of something.

    The counts that come with it are told only in puzzles, whose tests check them.
    """

    def check(state, move, other, points, **facts):
        good, bad = (
            [measure(end, state.turn, **facts) for end in endings(state, one)]
            for one in (move, other)
        )
        return ends_worse(state, move, other, points) and max(good) > min(bad)

    return check


def sheet(end, seat):
    return engine.score_round(end).sheet[seat]


CLAIMS |= {
    "ends_without_last": ends_with_less(lambda end, seat, **_: end.last_capturer == seat),
    "ends_without_cards": ends_with_less(lambda end, seat, **_: sheet(end, seat)["cards"]),
    "ends_giving_cards": ends_with_less(lambda end, seat, **_: -sheet(end, 1 - seat)["cards"]),
    "ends_without_prizes": ends_with_less(
        lambda end, seat, cards: end.piles[seat] & cards == cards
    ),
    "ends_without_spades": ends_with_less(lambda end, seat, **_: sheet(end, seat).get("spades", 0)),
    "ends_giving_sweep": ends_with_less(lambda end, seat, **_: -end.sweeps[1 - seat]),
    "ends_without_sweep": ends_with_less(lambda end, seat, **_: end.sweeps[seat]),
}
