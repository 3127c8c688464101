"""What the expert makes of a deal, as a mark for a person who plays the same cards."""

from collections.abc import Callable

from game.engine import Replay, State, score_round
from game.mina.levels import choose

# Add one when she is retrained or retuned, so that a page can tell that its par is an older one.
GENERATION = 2


def expert_margin(opening: State, level: str, seed_at: Callable[[int], str], seed: int) -> int:
    """Play a two-player round with the expert in seat 0. `seed_at` seeds the other seat, by ply."""
    replay = Replay(opening)
    while not replay.state.is_over:
        view, ply = replay.view(), len(replay.turns)
        is_experts = view.seat == 0
        move = choose(view, "expert", seed) if is_experts else choose(view, level, seed_at(ply))
        replay = replay.advance(move)
    own, other = score_round(replay.state).points
    return own - other
