"""Which turns of a round made sure of points that no card shows."""

from collections.abc import Iterator

from game.engine.cards import union
from game.engine.moves import CAPTURE
from game.engine.score_items import Majority, Sweeps
from game.engine.scoring import items_of, may_score, pooled
from game.engine.views import AnyView


def banked_by_turn(view: AnyView) -> Iterator[tuple[int, Majority | Sweeps]]:
    """Each sweep that can't be cancelled and each majority clinched, with its turn from 0."""
    rules, items = view.rules, items_of(view)
    sweeps = [item for item in items if isinstance(item, Sweeps) and not item.cancel]
    races = [item for item in items if isinstance(item, Majority)]
    # A composed position may begin with cards in the piles.
    played = union(turn.move.cards | turn.loose for turn in view.watched)
    piles = [pile & ~played for pile in pooled(rules, view.piles)]
    for number, turn in enumerate(view.watched):
        if turn.move.kind is not CAPTURE:
            continue
        side = rules.side_of(turn.seat)
        before, piles[side] = piles[side], piles[side] | turn.move.cards
        banked: list[Majority | Sweeps] = [*sweeps] if turn.is_sweep else []
        banked += [race for race in races if race.is_sure(piles[side]) and not race.is_sure(before)]
        yield from ((number, item) for item in banked if may_score(view, side, item.name))
