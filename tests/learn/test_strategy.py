"""The strategy lessons' answers are the best moves, and what they say of a position is so."""

import pytest

from game import engine
from game.engine import Kind
from game.engine.cards import LITTLE_CASSINO, OF_RANK, SPADES, union
from game.lessons import lessons
from game.models import LessonDone
from tests.mina.trials import answers_to_build, solved, sweepers, takers, unseen
from tests.pages import visit
from tests.users import signed_in


def step_of(name):
    slug, number = name.split("-")
    return lessons()[slug].steps[int(number) - 1]


def best_by(measure, state):
    results = {move: measure(state, move) for move in engine.legal_moves(state)}
    return {move for move, result in results.items() if result == max(results.values())}


def is_untouchable(state, move):
    return not takers(state, move, move.card)


def guards_little_cassino(state, move):
    return not takers(state, move, LITTLE_CASSINO) & ~OF_RANK[2]


def safely_built(state, move):
    if move.kind is not Kind.BUILD:
        return False, False
    return is_untouchable(state, move), not answers_to_build(state, move)


def allows_no_sweep(state, move):
    return not sweepers(state, move)


# Mina's hand is hidden: what the answer alone achieves, and the ranks of the cards said to be gone.
HIDDEN = {
    "safe-1": (is_untouchable, "KK"),
    "safe-2": (guards_little_cassino, ""),
    "count-1": (safely_built, "999"),
    "count-2": (safely_built, "77"),
    "deny-2": (allows_no_sweep, "7777"),
}
# Every card is known: what is said of the piles.
COUNTED = {
    "spades-1": lambda own, hers: spades(own) == spades(hers) == 6 and hers.bit_count() >= 27,
    "spades-2": lambda own, hers: spades(own) == spades(hers) == 6 and hers.bit_count() >= 27,
    "cards-1": lambda own, hers: own.bit_count() == 22,
    "cards-2": lambda own, hers: own.bit_count() == 27,
    "deny-1": lambda own, hers: own.bit_count() >= 27,
    "ending-1": lambda own, hers: (own | hers) & OF_RANK[13],
    "ending-2": lambda own, hers: (own | hers) & OF_RANK[11],
}


def spades(pile):
    return (pile & SPADES).bit_count()


def test_every_step_has_a_proof():
    taught = [lesson for lesson in lessons().values() if lesson.is_strategy]
    assert {slug for one in taught for slug in one.step_slugs.values()} == {*HIDDEN, *COUNTED}


@pytest.mark.parametrize("name", HIDDEN)
def test_only_the_answer_is_safe_whatever_mina_holds(name):
    step, (measure, gone) = step_of(name), HIDDEN[name]
    assert best_by(measure, step.state) == set(step.solutions)
    assert "".join(card[0] for card in engine.write_cards(union(step.state.piles))) == gone


@pytest.mark.parametrize("name", COUNTED)
def test_only_the_answer_ends_best_against_any_defence(name):
    step = step_of(name)
    assert unseen(step.state) == step.state.hands[1]
    assert best_by(solved, step.state) == set(step.solutions)
    assert COUNTED[name](*step.state.piles)


def test_strategy_follows_the_rules_and_their_progress_still_counts(user):
    rules = ["match", "sums", "sets", "faces", "trail", "build", "steal", "multiple", "duties"]
    rules += ["sweeps", "last"]
    LessonDone.objects.bulk_create(LessonDone(user=user, lesson=slug) for slug in rules)
    page = visit(signed_in(user), "/learn/lessons/")
    before, after = page.text.split("Strategy")
    assert (before.count("✓ Done"), after.count("✓ Done"), after.count("2 steps")) == (11, 0, 6)
    assert page.values("href").count("/learn/safe/1/") == 2
