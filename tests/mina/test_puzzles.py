import json
from collections import Counter
from functools import cache
from random import Random

import pytest
from django.core.management import CommandError, call_command

from game import engine, mina
from game.engine import Kind, Replay, advance, legal_moves, score_round
from game.engine.cards import ALL_CARDS, SPADES
from game.mina.advice.puzzles import (
    DATA,
    Difficulty,
    Theme,
    finding,
    prove,
    puzzles,
    reply_in,
    themes_of,
)
from game.mina.advice.puzzles.ordering import in_teaching_order

SET = list(puzzles().values())
# A search that prunes nothing is slow on a full table.
SMALL = [puzzle for puzzle in SET if len(list(legal_moves(puzzle.state))) <= 6]
SAMPLE = [
    puzzle
    for difficulty, number in zip(Difficulty, (8, 4, 2), strict=True)
    for puzzle in Random(1).sample([one for one in SMALL if one.difficulty is difficulty], number)
]


@cache
def minimax(state, seat):
    """The seat's margin with best play. It shares nothing with the solver, and prunes nothing."""
    if state.is_over:
        points = score_round(state).points
        return points[seat] - points[1 - seat]
    results = [minimax(advance(state, move), seat) for move in legal_moves(state)]
    return max(results) if state.turn == seat else min(results)


def played_out(puzzle, line):
    return Replay(puzzle.state).play_all(map(engine.write_move, line))


def test_the_set_has_a_hundred_of_each_difficulty_and_every_theme():
    counts = Counter(puzzle.difficulty for puzzle in SET)
    assert min(counts[difficulty] for difficulty in Difficulty) >= 100
    assert {theme for puzzle in SET for theme in themes_of(puzzle)} == set(Theme)


def test_easy_ones_are_rounds_to_win_and_teach_one_idea_at_a_time():
    easy = [puzzle for puzzle in SET if puzzle.difficulty is Difficulty.EASY]
    assert min(puzzle.goal for puzzle in easy) > 0
    for number, idea in enumerate([Theme.LAST_CAPTURE, Theme.DENYING_A_SWEEP, Theme.SAFE_BUILD]):
        assert all(idea in themes_of(puzzle) for puzzle in easy[3 * number :][:3])
    assert all(puzzle.obvious_margin <= 0 for puzzle in easy[:6])
    assert in_teaching_order(reversed(SET)) == SET


def test_each_is_a_whole_last_deal_under_the_id_of_its_position():
    assert len(SET) == len(DATA.read_text().splitlines())
    for id_, puzzle in puzzles().items():
        assert puzzle.id == id_
        view = engine.view_of(puzzle.state, puzzle.seat)
        assert view.unseen == puzzle.state.hands[1 - puzzle.seat]
        assert sum(played_out(puzzle, puzzle.line).state.piles) == ALL_CARDS


def test_an_id_is_the_same_in_every_release():
    position = {"hands": [["3H", "8S"], ["6C", "KD"]], "loose": ["5C"], "last_capturer": 1}
    assert SET[0]._replace(state=engine.read_position(position)).id == "c9a45f38"


def test_the_obvious_move_is_the_greedy_capture_and_costs_two_points():
    for puzzle in SET:
        obvious = mina.choose(engine.view_of(puzzle.state, puzzle.seat), "greedy")
        assert obvious == puzzle.obvious_line[0] != puzzle.line[0]
        assert obvious.kind is Kind.CAPTURE
        end = played_out(puzzle, puzzle.obvious_line).state
        assert end.is_over
        assert minimax(end, puzzle.seat) <= puzzle.goal - 2


@pytest.mark.parametrize("puzzle", SAMPLE, ids=lambda puzzle: puzzle.id)
def test_a_sample_is_proved_again(puzzle):
    state, seat = puzzle.state, puzzle.seat
    assert prove(state).line == puzzle.line
    for move in puzzle.line:
        results = {one: minimax(advance(state, one), seat) for one in legal_moves(state)}
        assert results.pop(move) == minimax(state, seat) == puzzle.goal
        if state.turn == seat and state.hand != move.card:
            assert all(result < puzzle.goal for result in results.values())
        state = advance(state, move)

    first, obvious = puzzle.obvious_line[:1], puzzle.obvious_line
    result = minimax(puzzle.after(first).state, seat)
    assert minimax(puzzle.after(obvious).state, seat) == result
    assert minimax(puzzle.after([*first, reply_in(puzzle, first)]).state, seat) == result
    minimax.cache_clear()


def test_every_theme_is_true_of_its_puzzle():
    for puzzle in SET:
        me, her, first = puzzle.seat, 1 - puzzle.seat, puzzle.line[0]
        best, obvious = played_out(puzzle, puzzle.line), played_out(puzzle, puzzle.obvious_line)
        mine, instead = best.state.piles[me], obvious.state.piles[me]
        findings = themes_of(puzzle)
        assert findings, puzzle.id
        for theme, facts in findings.items():
            cards, with_best, with_obvious = map(facts.get, ("cards", "best", "count"))
            counts = [with_best, with_obvious]
            match theme:
                case Theme.SAFE_BUILD | Theme.TAKING_OVER:
                    built, cards = advance(puzzle.state, first), first.cards
                    build = engine.Build(with_best, cards, me)
                    assert build in built.builds
                    assert cards & mine == cards
                    if theme is Theme.SAFE_BUILD:
                        after = [advance(built, reply) for reply in legal_moves(built)]
                        assert all(build in state.builds for state in after)
                    else:
                        assert her in [b.owner for b in puzzle.state.builds if b.cards & cards]
                case Theme.LAST_CAPTURE:
                    assert (best.state.last_capturer, obvious.state.last_capturer) == (me, her)
                    taken = [turn.move.cards for turn in best.turns if turn.move.kind == "capture"]
                    assert cards == mine & ~puzzle.state.piles[me] & ~sum(taken) != 0
                case Theme.DENYING_A_SWEEP | Theme.MAKING_A_SWEEP:
                    seat = me if theme is Theme.MAKING_A_SWEEP else her
                    ends = [end.state.sweeps[seat] for end in (best, obvious)]
                    assert counts == [sweeps - puzzle.state.sweeps[seat] for sweeps in ends]
                    assert with_best > with_obvious if seat == me else with_best < with_obvious
                case Theme.SCORING_CARDS:
                    assert (
                        cards
                        == cards
                        & obvious.state.rules.in_force.prize_cards
                        & mine
                        & obvious.state.piles[her]
                        != 0
                    )
                case Theme.MOST_CARDS:
                    assert counts == [mine.bit_count(), instead.bit_count()]
                    assert with_best >= 26 >= with_obvious != with_best
                case Theme.MOST_SPADES:
                    assert counts == [(pile & SPADES).bit_count() for pile in (mine, instead)]
                    assert with_best >= 7 > with_obvious
                case _:
                    pytest.fail(f"Nothing checks {theme}.")


def test_the_command_makes_the_start_of_the_same_set(tmp_path, monkeypatch):
    # A hard one takes seconds to find.
    monkeypatch.setattr(finding, "DIFFICULTIES", {2: Difficulty.EASY, 3: Difficulty.MEDIUM})
    output = tmp_path / "puzzles.jsonl"
    call_command("make_puzzles", "--each=1", f"--output={output}", verbosity=0)
    made = [json.loads(line) for line in output.read_text().splitlines()]
    assert [entry["difficulty"] for entry in made] == ["easy", *["medium"] * (len(made) - 1)]
    assert {puzzles()[entry["id"]].state.hand.bit_count() for entry in made} == {2, 3}
    assert made == [puzzles()[entry["id"]].as_dict() for entry in made]


@pytest.mark.parametrize("flag", ["--each=0", "--output=no/such/folder/puzzles.jsonl"])
def test_the_command_refuses_before_it_searches(flag):
    with pytest.raises(CommandError, match=flag.split("=")[0]):
        call_command("make_puzzles", flag)
