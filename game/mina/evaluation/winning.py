"""Playing for the match: from an expected lead in the round to the chance of winning it all.

Points that are already sure count in full. Of those still open, the richest majority is won or
lost whole, and the rest fall on a bell curve. Both are set so that the mean is the judge's lead.
"""

import numpy as np

from game.engine import Rules, View
from game.engine.cards import ALL_CARDS
from game.engine.score_items import Majority, Prizes
from game.engine.scoring import items_of, need_of
from game.mina.evaluation.arrays import Flags, Floats, Ints, count, floats
from game.mina.evaluation.batches import ViewBatch
from game.mina.evaluation.positions import Positions
from game.mina.evaluation.prices import Price, points_in, stake
from game.mina.evaluation.standings import Race, race_of

NOBODY = -1

# The sweeps that one side may well make in a round, and the variance that they add for each card.
_SWEEPS, _SWEEP_VARIANCE = 3, 0.02
# How much more of the rest goes to the side with the richest majority, in standard deviations.
_WITH_MAJORITY = 0.6
# How much a point's lead adds to the log odds of winning, with one round to play, in stakes.
_EDGE = 0.3
# The round's lead always counts for this share, so a match that is decided is still played well.
_FOR_THE_ROUND = 0.1
# A point that moves the chance by less than this is treated as if it moved it by this much.
_LEAST_SLOPE = 0.0002
# What the one item that would win a side the match is worth, in points.
_NEED = 12


def may_count_out(view: View) -> bool:
    return view.rules.count_out and may_end_match(view)


def may_end_match(view: View) -> bool:
    """Until a side is within a round of the target, the best lead gives the best chance."""
    return max(view.scores) + sum(map(points_in, items_of(view))) + 1 >= view.rules.target


def match_worth(view: View, positions: Positions, leads: Floats, winners: Ints) -> Floats:
    """What each position is worth for the match, in points. Only differences mean anything.

    `winners` has the side that has already won the match, counted from the viewer's, or `NOBODY`.
    """
    if not may_end_match(view):
        return leads
    if any(need_of(view, side) for side in range(view.rules.sides)):
        return leads + _NEED * _needs_met(view, positions.batch)
    step = stake(view.rules) / 2
    estimates = winning_chances(view, positions, np.array([leads, leads + step]))
    chances, higher = np.where(winners == NOBODY, estimates, winners == 0)
    slope = max(float(np.mean(higher - chances)) / step, _LEAST_SLOPE / stake(view.rules))
    for_match: Floats = (chances - chances.mean()) / slope
    return _FOR_THE_ROUND * leads + (1 - _FOR_THE_ROUND) * for_match


def _needs_met(view: View, batch: ViewBatch) -> Floats:
    """The chance that the viewer's side wins the item that it needs, less its rivals' chances."""
    items, sides = {item.name: item for item in items_of(view)}, view.rules.sides
    chances = np.zeros(batch.piles.shape, np.float32)
    for place, side in enumerate(view.rules.sides_from(view.seat)):
        match items.get(need_of(view, side) or ""):
            case Majority(cards=cards):
                chances[place] = _race_chance(race_of(batch, Price(cards, 1), place), sides)
            case Prizes(cards=cards):
                left = count(cards & ~batch.piles.sum(0))
                won = count(cards & batch.piles[place])
                chances[place] = (won + left / sides) / cards.bit_count()
    lead: Floats = chances[0] - chances[1:].sum(0)
    return lead


def winning_chances(view: View, positions: Positions, leads: Floats) -> Floats:
    """The viewer's. Each row of `leads` has an expected lead in the round for each position."""
    batch, standing, _ = positions
    rules, prices, sides = view.rules, batch.stage.prices, view.rules.sides
    richest, *lesser = sorted(standing.races, key=lambda race: -race.points)
    sure = _sure_points(view, positions)

    in_play = ALL_CARDS - batch.piles.sum(0)
    # Each part that is still open, as how many, their points each, and the viewer's chance of each.
    parts: list[tuple[Floats | Flags, float, Floats | float]] = [
        (count(in_play & cards), worth, 1 / sides) for cards, worth in prices.prizes
    ]
    parts.append((np.ones(len(in_play)), prices.last_capture, 1 / sides))
    parts += [(_decided(batch, one)[1], one.points, _race_chance(one, sides)) for one in lesser]
    rest_pool = sum(number * worth for number, worth, _ in parts)
    expected = sum(number * worth * chance for number, worth, chance in parts)
    variance = sum(number * worth**2 * chance * (1 - chance) for number, worth, chance in parts)
    has_sweeps = batch.stage.has_sweeps(batch.stage.stock_size)
    variance += _SWEEP_VARIANCE * count(in_play) * has_sweeps + 0.02

    is_open = _decided(batch, richest)[1]
    whole, chance = richest.points * floats(is_open), _race_chance(richest, sides) * is_open
    pool = rest_pool + whole
    mean = ((leads - sure[0]) * (sides - 1) + sure[1:].sum(0) + pool) / sides
    # What the judge sees beyond the piles is shared out by how uncertain each part is.
    surplus = mean - whole * chance - expected
    doubt = whole * chance * (1 - chance)
    chance = np.clip(chance + surplus * doubt / (whole * doubt + variance), 0, 1)

    has_whole = np.array([1, 0], np.float32)[:, None, None]
    linked = _WITH_MAJORITY * np.sqrt(variance) * (has_whole - chance) * is_open
    centres = mean - whole * chance + linked
    sweeps = _SWEEPS * has_sweeps
    rest = np.arange(-sweeps, np.max(rest_pool) + sweeps + 1, dtype=np.float32)
    rest = rest[:, None, None, None]
    bell = _softmax(-((rest - centres) ** 2) / (2 * variance))
    # More than the whole pool is sweeps of one's own, and less than none of it is the others'.
    share = rest + whole * has_whole
    scores = np.array([view.scores[side] for side in rules.sides_from(view.seat)], np.float32)
    wins = _after_round(rules, scores[:, None] + sure, share.clip(0), (pool - share).clip(0))
    with_whole, without = (bell * wins).sum(0)
    chances: Floats = chance * with_whole + (1 - chance) * without
    return chances


def _sure_points(view: View, positions: Positions) -> Floats:
    """By side. Sweeps count as they stand."""
    batch, standing, _ = positions
    prices, sweeps = batch.stage.prices, view.rules.in_force.sweeps
    swept = floats(batch.sweeps) * prices.sweep
    sure: Floats = prices.points(batch.piles) + swept
    sure -= swept.min(0) * bool(sweeps and sweeps.cancel)
    for race in standing.races:
        sure += race.points * floats(_decided(batch, race)[0])
    return sure


def _after_round(rules: Rules, banked: Floats, own: Floats, others: Floats) -> Floats:
    """Side 0's chance once it adds `own`. Each rival in turn gets the largest part of `others`."""
    rivals = range(1, rules.sides)
    chances = np.zeros_like(own)
    for luckiest in rivals:
        parts = [((side == luckiest) + 1 / len(rivals)) / 2 for side in rivals]
        theirs = (banked[side] + np.rint(others * parts[side - 1]) for side in rivals)
        chances += _between_rounds(rules, np.array([banked[0] + own, *theirs]))
    return chances / len(rivals)


def _between_rounds(rules: Rules, totals: Floats) -> Floats:
    """Side 0's chance, from each side's score."""
    best: Floats = totals.max(0)
    is_over = (best >= rules.target) & ((totals == best).sum(0) == 1)
    rounds = np.maximum(
        (rules.target - totals).sum(0) / sum(map(points_in, rules.in_force.items)), 1
    )
    goes_on = _softmax(totals * (_EDGE / stake(rules) / np.sqrt(rounds)))[0]
    chances: Floats = np.where(is_over, totals[0] == best, goes_on)
    return chances


def _decided(batch: ViewBatch, race: Race) -> tuple[Flags, Flags]:
    """By side, whether the race is won, and then whether it is still open."""
    won = count(batch.piles & race.cards)
    has_won = won - np.sort(won, axis=0)[-2] > race.left
    return has_won, ~has_won.any(0) & (race.left > 0)


def _race_chance(race: Race, sides: int) -> Floats:
    """A prospect is against the best rival alone. Level with them all is an even share."""
    chance: Floats = ((1 + race.prospect) / 2) ** float(np.log2(sides))
    return chance


def _softmax(logs: Floats) -> Floats:
    weights = np.exp(np.maximum(logs - logs.max(0), -30))
    shares: Floats = weights / weights.sum(0)
    return shares
