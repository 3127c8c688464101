"""Mirrored matches: the same decks, played once from each side, so that luck mostly cancels."""

from collections.abc import Sequence
from itertools import count
from random import Random
from typing import NamedTuple

from game.engine import DECK, Replay, Rules, State, dealer_of_round, open_round, score_round
from game.mina.arena.players import Contestant
from game.mina.evaluation.prices import lead_of


class Mirror(NamedTuple):
    """How the first player fared on one run of decks, over one match from each side."""

    matches: int
    wins: int
    rounds: int
    lead: float
    """Summed over the rounds."""
    seconds: tuple[list[float], list[float]]
    """For each move of the first player, and of the second."""


def play_mirror(players: Sequence[Contestant], rules: Rules, seed: str) -> Mirror:
    """The first player takes each side in turn, and the second takes all the other seats."""
    wins, leads = 0, []
    seconds: tuple[list[float], list[float]] = ([], [])
    for side in range(rules.sides):
        rng = Random(seed)
        scores = carried = None
        for number in count(1):
            deck, dealer = rng.sample(DECK, 52), dealer_of_round(rules, number)
            opening = open_round(rules, deck, dealer, scores, carried)
            score = score_round(_play_round(players, side, opening, rng, seconds))
            leads.append(lead_of(score.points, side))
            scores, carried = score.totals, score.carried
            if score.winner is not None:
                wins += score.winner == side
                break
    return Mirror(rules.sides, wins, len(leads), sum(leads), seconds)


def _play_round(
    players: Sequence[Contestant],
    side: int,
    opening: State,
    rng: Random,
    seconds: Sequence[list[float]],
) -> State:
    replay = Replay(opening)
    while not replay.state.is_over:
        mover = opening.rules.side_of(replay.state.turn) != side
        answer = players[mover].answer(opening, replay, rng.getrandbits(31))
        seconds[mover].append(answer.seconds)
        replay = replay.play(answer.move)
    return replay.state
