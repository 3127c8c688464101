"""Each kind of claim that a hint can make, and a check of it that tries things in the engine."""

import re
from itertools import combinations

from game import engine
from game.engine import DECK, Kind, words
from game.engine.cards import ACES, ALL_CARDS, CAPTORS, OF_RANK, SPADES, each, total_of, union
from game.engine.scoring import card_points, pooled
from game.engine.state import table_of
from tests.engine.tables import cards

CLAIMS = {}
NUMBERS = {words.number_word(number): number for number in range(53)}
RANKS = {words.rank_name(rank): rank for rank in OF_RANK}


def claim(pattern):
    return lambda check: CLAIMS.setdefault(re.compile(pattern), check)


def named(text):
    labels = re.findall(r"\w+[♠♥♦♣]", text)
    return union(card for card in DECK if words.label(card) in labels)


def unseen(state):
    return engine.view_of(state, state.turn).unseen


def left_by(state, move):
    """The state after a move, with a spare card in play so that nothing is dealt or cleared."""
    hands = tuple(hand | 1 << 60 for hand in state.hands)
    return engine.advance(state._replace(hands=hands), move)


def replies(state, move, hand):
    """What the next seat could do with this hand, were it free of any builds of its own."""
    after = left_by(state, move)
    builds = tuple(build._replace(owner=state.turn) for build in after.builds)
    return engine.legal_moves(after._replace(hands=(hand,) * len(state.hands), builds=builds))


def allows_sweep(state, move, captors):
    table = table_of(left_by(state, move))
    return state.rules.sweeps and any(
        reply.kind is Kind.CAPTURE and reply.taken == table
        for card in each(captors & unseen(state))
        for reply in replies(state, move, card)
    )


def is_opponents(state, build):
    return state.rules.side_of(build.owner) != state.rules.side_of(state.turn)


@claim(r"(?:Takes|Gathers) (.*)counting your (\S+)\)")
def haul(state, move, text, played):
    def number(noun):
        found = re.search(rf"(\w+) {noun}", text)
        return NUMBERS[found[1]] if found else 0

    spades, prize_spades = move.cards & SPADES, move.cards & cards("AS 2S")
    points = re.search(r"worth (\d+)", text)
    return (
        named(played) == move.card
        and ("Big Cassino" in text) == bool(move.cards & cards("TD"))
        and ("Little Cassino" in text) == bool(move.cards & cards("2S"))
        and number("ace") == (move.cards & ACES).bit_count()
        and number("other spade" if prize_spades else "spade")
        == (spades ^ prize_spades).bit_count()
        and number("cards") == move.cards.bit_count()
        and (not points or int(points[1]) == card_points(state.rules, move.cards))
    )


@claim("sweeps the table for a point")
def sweep(state, move):
    return state.rules.sweeps and sum(engine.play(state, move).sweeps) > sum(state.sweeps)


@claim("makes sure of most (cards|spades)")
def clinch(state, move, race):
    side = state.rules.side_of(state.turn)
    pile = pooled(state.rules, state.piles)[side] | move.cards
    worst = state._replace(piles=(pile, ALL_CARDS ^ pile, 0, 0)[: state.rules.players])
    return getattr(engine.score_round(worst).sheet[0], race) == {"cards": 3, "spades": 1}[race]


@claim("also wins what is left on the table")
def leftovers(state, move):
    rest = table_of(state) & ~move.taken
    return rest and engine.play(state, move).piles[state.turn] & rest == rest


@claim(r"(?:steals|Raises) the build of (\d+)(?: to (\d+))?")
def takeover(state, move, old, new):
    taken = [build for build in state.builds if build.cards & move.taken]
    is_there = any(build.value == int(old) and is_opponents(state, build) for build in taken)
    return is_there and move.value == int(new or 0)


@claim(r"taking more would leave a sweep for an? (\w+)")
def restraint(state, move, rank):
    return not allows_sweep(state, move, ALL_CARDS) and any(
        allows_sweep(state, other, OF_RANK[RANKS[rank]])
        for other in engine.legal_moves(state)
        if other.card == move.card and other.taken & move.taken == move.taken
    )


@claim(r"The other (?:(\w+) (\w+)s are|(\w+) is) gone")
def gone(state, move, number, rank, only):
    four = OF_RANK[RANKS[rank or only]]
    captured = four & union(state.piles)
    return captured == four & ~state.hand and captured.bit_count() == NUMBERS[number or "one"]


@claim(r"Nobody else can hold an? (\w+)")
def nobody_holds(state, move, rank):
    return not unseen(state) & OF_RANK[RANKS[rank]]


@claim("can't be captured by anyone else( unless it is raised)?")
def safe_build(state, move, unless):
    ranks = [next(each(some)) for four in OF_RANK.values() if (some := four & unseen(state))]
    return not any(
        reply.taken & move.card and not (unless and reply.value not in (0, move.value))
        for hand in (*ranks, *map(sum, combinations(ranks, 2)))
        for reply in replies(state._replace(loose=state.loose & move.taken), move, hand)
    )


@claim(r"for your (\w+)(?:[.,]| to capture later)")
def holds_captor(state, move, rank):
    return (state.hand ^ move.card) & OF_RANK[RANKS[rank]] & CAPTORS[move.value]


@claim("a multiple build that nobody can raise")
def multiple(state, move):
    return total_of(move.cards) > move.value


@claim(r"only one other (\w+) is still unseen")
def one_unseen(state, move, rank):
    return (unseen(state) & OF_RANK[RANKS[rank]]).bit_count() == 1


@claim(r"(\S+) is the only card in your hand")
def only_card(state, move, card):
    return state.hand == named(card)


@claim("and takes nothing|You have nothing to capture")
def no_capture(state, move):
    return all(other.kind is not Kind.CAPTURE for other in engine.legal_moves(state))


@claim(r"(?:Taking (.*) with|Trailing) (\S+) would leave a sweep for an? (\w+)")
def sweep_avoided(state, move, taken, card, rank):
    other = engine.Move(Kind.CAPTURE if taken else Kind.TRAIL, named(card), named(taken or ""))
    return (
        engine.play(state, other).turn != state.turn
        and allows_sweep(state, other, OF_RANK[RANKS[rank]])
        and not allows_sweep(state, move, ALL_CARDS)
    )


@claim(r"You hold another (\w+), which can take (\S+) back")
def pair(state, move, rank, card):
    four = OF_RANK[RANKS[rank]]
    return named(card) == move.card and move.card & four and (state.hand ^ move.card) & four


@claim(r"No unseen card can capture (\S+) from this table")
def safe_trail(state, move, card):
    answers = (reply for hand in each(unseen(state)) for reply in replies(state, move, hand))
    return not any(reply.taken & named(card) for reply in answers)


@claim(r"Sets up (.*) for your (\S+)\.")
def set_up(state, move, taken, card):
    again = state._replace(loose=state.loose | move.card)
    capture = engine.Move(Kind.CAPTURE, named(card), named(taken))
    return capture.taken & move.card and engine.is_legal(again, capture)


@claim(r"Keeps the points in (.*) off the table, as (\S+) has none")
def points_kept(state, move, kept, card):
    scoring = union(card for card in each(state.hand) if card_points(state.rules, card))
    return named(kept) == scoring and named(card) == move.card and not move.card & scoring


@claim(r"railing (\S+) keeps (.*)")
def cards_kept(state, move, card, kept):
    return (named(card), named(kept)) == (move.card, state.hand ^ move.card)
