"""What holds in every game, checked on seeded random play."""

from itertools import combinations, islice, product
from random import Random

import pytest

from game import engine
from game.engine import DECK, Build, Kind, Move, Replay, Rules
from game.engine.cards import ACES, ALL_CARDS, SPADES, each, rank_of, total_of, union
from game.engine.groups import split, splits
from game.engine.score_items import sole_leader
from game.engine.scoring import sure_points
from game.engine.traditions import TRADITIONS
from tests.engine.tables import ALL_MIXES, EVERY_MIX, crowded, opening


def random_round(rules, seed):
    """Every state of a round, in which builds are made as often as they can be."""
    rng, replay = Random(seed), Replay(opening(rules, seed))
    history = [replay]
    while not replay.state.is_over:
        moves = list(islice(engine.legal_moves(replay.state), 200))
        assert moves, "the mover always has a move"
        builds = [move for move in moves if move.kind is Kind.BUILD]
        replay = replay.play(rng.choice(builds if builds and rng.random() < 0.6 else moves))
        history.append(replay)
    return history


def subsets(items):
    return (sum(some) for size in range(len(items) + 1) for some in combinations(items, size))


@pytest.mark.parametrize("mixes", [EVERY_MIX, pytest.param(ALL_MIXES, marks=pytest.mark.slow)])
def test_a_round_keeps_its_cards_builds_and_points_in_order(mixes):
    for seed, rules in enumerate(mixes):
        history = random_round(rules, seed)
        for state, turns in history:
            built = [build.cards for build in state.builds]
            places = [*state.hands, state.loose, *built, *state.stock, *state.piles]
            assert union(places) == ALL_CARDS
            assert sum(place.bit_count() for place in places) == 52
            assert not (turns and turns[-1].ends_deal and state.builds)

        state, turns = history[-1]
        score = engine.score_round(state)
        if any(state.hands):
            assert rules.count_out
            assert score.winner is not None
            assert score.points == sure_points(state)
            continue
        points = {"majority": 11, "pips": 65, "each": 24}[rules.spades]
        points -= rules.tradition == "finnish"
        swept = [rules.side_of(turn.seat) for turn in turns if turn.is_sweep and rules.sweeps]
        do_cancel = rules.cancel_sweeps or rules.tradition in ("finnish", "dominican")
        points += len(swept) - min(map(swept.count, range(rules.sides))) * do_cancel * rules.sides
        for_cards, for_spades = (1, 2) if rules.tradition in ("swedish", "finnish") else (3, 1)
        points -= for_cards * (sole_leader([pile.bit_count() for pile in score.piles]) is None)
        if rules.spades == "majority":
            spades = [(pile & SPADES).bit_count() for pile in score.piles]
            points -= for_spades * (sole_leader(spades) is None)
        assert sum(score.points) == points


@pytest.mark.slow
def test_the_listed_moves_are_exactly_those_that_the_checker_accepts():
    compared = 0
    for seed, rules in enumerate(EVERY_MIX):
        small = [
            state
            for state, _ in random_round(rules, seed)
            if state.hand and 0 < state.loose.bit_count() + len(state.builds) <= 6
            if state.builds or not rules.in_force.has_builds
        ]
        for state in Random(seed).sample(small, min(1, len(small))):
            items = [*each(state.loose), *(build.cards for build in state.builds)]
            verbs = [(Kind.TRAIL, 0), (Kind.CAPTURE, 0), *((Kind.BUILD, v) for v in range(1, 15))]
            tried = (
                Move(kind, card, taken, value)
                for card in each(state.hand)
                for taken in subsets(items)
                for kind, value in verbs
            )
            accepted = [move for move in tried if engine.is_legal(state, move)]
            assert sorted(engine.legal_moves(state)) == sorted(accepted)
            compared += 1
    assert compared > 0.9 * len(EVERY_MIX)


def test_candidates_are_legal_and_positions_survive_being_written():
    for seed, rules in list(enumerate(EVERY_MIX))[::5]:
        for state, _ in random_round(rules, seed)[:-1]:
            moves = engine.candidate_moves(state)
            assert len(set(moves)) == len(moves) > 0
            assert all(engine.is_legal(state, move) for move in moves)
            assert engine.read_position(engine.write_position(state)) == state


def splits_by_trial(cards, value, high_aces):
    if not cards:
        return True
    first, *others = each(cards)
    groups = (first | rest for rest in subsets(others))
    return any(
        (
            total_of(group) == value
            or (high_aces and value == 14 and group == first and first & ACES)
        )
        and splits_by_trial(cards ^ group, value, high_aces)
        for group in groups
    )


def test_splitting_agrees_with_trying_every_way():
    rng, found = Random(1), 0
    for _ in range(4000):
        value, high_aces = rng.randint(2, 16), rng.random() < 0.7
        low = [card for card in DECK if rank_of(card) <= rng.randint(2, value)]
        cards = sum(rng.sample(low, rng.randint(1, 8)))
        assert splits(cards, value, high_aces) == splits_by_trial(cards, value, high_aces)
        if groups := split(cards, value, high_aces):
            assert sum(groups) == cards
            assert all(total_of(group) in (value, value % 13) for group in groups)
            found += 1
    assert found > 300


def built_up(rng, rules, builds, loose):
    """A table with that many single builds of two cards, all the other seat's but the first."""
    low = [card for card in DECK if rank_of(card) <= rng.choice([4, 5, 7])]
    rng.shuffle(low)
    pairs = [sum(pair) for pair in zip(low[::2], low[1::2], strict=False)]
    pairs = [pair for pair in pairs if total_of(pair) <= rules.highest_value][:builds]
    free = [card for card in DECK if not card & sum(pairs)]
    rng.shuffle(free)
    held = {next((c for c in free if total_of(pairs[0]) in rules.values_of(c)), 0)}
    hand = sum(held | set(sorted(free[:12])[-5:-3]))
    table = [card for card in free if not card & hand and rank_of(card) <= rules.highest_value]
    made = [
        Build(total_of(pair), pair, int(n > 0 or not all(held))) for n, pair in enumerate(pairs)
    ]
    return opening(rules, 0)._replace(
        hands=(hand, 0), turn=0, loose=sum(table[:loose]), builds=tuple(made)
    )


def test_open_builds_are_listed_exactly_as_the_checker_accepts_them():
    rng = Random(2)
    for _ in range(40):
        flags = {name: rng.random() < 0.4 for name in ("royal", "full_captures", "strict_builds")}
        state = built_up(rng, Rules(open_builds=True, **flags), builds=3, loose=3)
        items = [*each(state.loose), *(build.cards for build in state.builds)]
        verbs = [(Kind.TRAIL, 0), (Kind.CAPTURE, 0), *((Kind.BUILD, v) for v in range(1, 15))]
        tried = product(verbs, each(state.hand), subsets(items))
        moves = (Move(kind, card, taken, value) for (kind, value), card, taken in tried)
        accepted = [move for move in moves if engine.is_legal(state, move)]
        assert sorted(engine.legal_moves(state)) == sorted(accepted)
        assert set() < set(engine.candidate_moves(state)) <= set(accepted)


def test_splitting_with_builds_agrees_with_trying_every_way():
    rng, found = Random(4), 0
    for _ in range(600):
        state = built_up(rng, Rules(), builds=rng.randint(1, 3), loose=rng.randint(0, 3))
        numbers = [*map(rank_of, each(state.loose)), *(build.value for build in state.builds)]
        for value in range(max(build.value for build in state.builds) + 1, 14):
            groups = split(state.loose, value, False, state.builds)
            assert bool(groups) == numbers_split(numbers, value)
            assert all(total_of(group) == value for group in groups)
            found += bool(groups)
    assert found > 100


def numbers_split(numbers, value, so_far=0):
    if not numbers:
        return not so_far
    return any(
        numbers_split(numbers[:at] + numbers[at + 1 :], value, (so_far + number) % value)
        for at, number in enumerate(numbers)
        if so_far + number <= value
    )


@pytest.mark.parametrize("full_captures", [False, True])
def test_a_table_full_of_open_builds_still_has_legal_candidates(full_captures):
    rng = Random(3)
    for royal in [False, True] * 10:
        rules = Rules(open_builds=True, royal=royal, full_captures=full_captures)
        state = built_up(rng, rules, builds=12, loose=rng.choice([2, 20]))
        moves = engine.candidate_moves(state)
        assert moves
        assert all(engine.is_legal(state, move) for move in moves)


@pytest.mark.parametrize("game", [{"royal": True}, *({"tradition": name} for name in TRADITIONS)])
@pytest.mark.parametrize("full_captures", [False, True])
def test_a_crowded_table_has_few_candidates_and_lists_lazily(game, full_captures):
    state = crowded("AS 3H 9C TD", **game, full_captures=full_captures)
    candidates = engine.candidate_moves(state)
    assert len(candidates) < 200
    for move in [*candidates, *islice(engine.legal_moves(state), 300)]:
        assert engine.is_legal(state, move)


def test_two_players_who_only_trail_leave_all_52_cards():
    state = opening(Rules(), seed=1)
    while not state.is_over:
        state = engine.play(state, Move(Kind.TRAIL, next(each(state.hand))))
    assert state.loose == ALL_CARDS
