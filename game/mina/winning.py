"""Playing for the match: from an expected lead in the round to the chance of winning it all.

Points that are already sure count in full. Of those still open, most cards is won or lost whole,
and the rest fall on a bell curve. Both are set so that the mean is the evaluator's lead.
"""

import numpy as np

from game.engine import DECK, Rules, View
from game.engine.cards import ALL_CARDS, SPADES
from game.engine.scoring import MOST_CARDS_POINTS, MOST_SPADES_POINTS, card_points
from game.mina.arrays import Flags, Floats, Ints, count, floats, points, spread
from game.mina.counting_out import NOBODY, sides_counted_out
from game.mina.evaluator import Positions
from game.mina.standings import Race, stake

# The sweeps that one side may well make in a round, and the variance that they add for each card.
_SWEEPS, _SWEEP_VARIANCE = 3, 0.02
# How much more of the rest goes to a side that wins most cards, in standard deviations.
_WITH_CARDS = 0.6
# How much a point's lead adds to the log odds of winning, with one round to play, in stakes.
_EDGE = 0.3
# The round's lead always counts for this share, so a match that is decided is still played well.
_FOR_THE_ROUND = 0.1
# A point that moves the chance by less than this is treated as if it moved it by this much.
_LEAST_SLOPE = 0.0002


def may_count_out(view: View) -> bool:
    return view.rules.count_out and may_end_match(view)


def may_end_match(view: View) -> bool:
    """Until a side is within a round of the target, the best lead gives the best chance."""
    return max(view.scores) + _round_points(view.rules) + 1 >= view.rules.target


def match_worth(
    view: View, positions: Positions, leads: Floats, winners: Ints | int = NOBODY
) -> Floats:
    """What each position is worth for the match, in points. Only differences mean anything.

    `winners` are the sides that counted out on the way to these positions.
    """
    if not may_end_match(view):
        return leads
    step = stake(view.rules) / 2
    chances, higher = winning_chances(view, positions, np.array([leads, leads + step]), winners)
    slope = max(float(np.mean(higher - chances)) / step, _LEAST_SLOPE / stake(view.rules))
    for_match: Floats = (chances - chances.mean()) / slope
    return _FOR_THE_ROUND * leads + (1 - _FOR_THE_ROUND) * for_match


def winning_chances(
    view: View, positions: Positions, leads: Floats, winners: Ints | int = NOBODY
) -> Floats:
    """The viewer's. Each row of `leads` has an expected lead in the round for each position."""
    rules, batch, standing, _ = positions
    sides = rules.sides
    cards_won, cards_open = _decided(batch.piles, standing.cards)
    spades_won, spades_open = _decided(batch.piles & SPADES, standing.spades)
    for_spades = MOST_SPADES_POINTS * (rules.spades == "majority")
    swept = floats(batch.sweeps) * rules.sweeps
    sure = points(rules, batch.piles) + swept - swept.min(0) * rules.cancel_sweeps
    sure += MOST_CARDS_POINTS * cards_won + for_spades * spades_won

    in_play = (ALL_CARDS - batch.piles.sum(0)) * (standing.cards.left > 0)
    prizes, for_cards = points(rules, in_play), MOST_CARDS_POINTS * floats(cards_open)
    pool = prizes + for_cards + for_spades * spades_open
    mean = ((leads - sure[0]) * (sides - 1) + sure[1:].sum(0) + pool) / sides

    cards = _race_chance(standing.cards, sides) * cards_open
    spades = _race_chance(standing.spades, sides) * spades_open * for_spades
    squares = np.array([card_points(rules, card) ** 2 for card in DECK], np.float32)
    variance = spread(in_play) @ squares * (sides - 1) / sides**2 + spades * (1 - spades)
    variance += _SWEEP_VARIANCE * standing.cards.left * rules.sweeps + 0.02

    # What the evaluator sees beyond the piles is shared out by how uncertain each part is.
    surplus = mean - for_cards * cards - spades - prizes / sides
    doubt = for_cards * cards * (1 - cards)
    cards = np.clip(cards + surplus * doubt / (for_cards * doubt + variance), 0, 1)

    has_cards = np.array([1, 0], np.float32)[:, None, None]
    linked = _WITH_CARDS * np.sqrt(variance) * (has_cards - cards) * cards_open
    centres = mean - for_cards * cards + linked
    sweeps = _SWEEPS * rules.sweeps
    rest = np.arange(-sweeps, (pool - for_cards).max() + sweeps + 1, dtype=np.float32)
    rest = rest[:, None, None, None]
    bell = _softmax(-((rest - centres) ** 2) / (2 * variance))

    # More than the whole pool is sweeps of one's own, and less than none of it is the others'.
    share = rest + for_cards * has_cards
    scores = np.array([view.scores[side] for side in rules.sides_from(view.seat)], np.float32)
    wins = _after_round(rules, scores[:, None] + sure, share.clip(0), (pool - share).clip(0))
    with_cards, without = (bell * wins).sum(0)
    chances: Floats = cards * with_cards + (1 - cards) * without
    if not view.rules.count_out:
        return chances
    winners = sides_counted_out(view, batch, winners)
    return np.where(winners == NOBODY, chances, winners == 0)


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
    rounds = np.maximum((rules.target - totals).sum(0) / _round_points(rules), 1)
    goes_on = _softmax(totals * (_EDGE / stake(rules) / np.sqrt(rounds)))[0]
    chances: Floats = np.where(is_over, totals[0] == best, goes_on)
    return chances


def _decided(piles: Ints, race: Race) -> tuple[Flags, Flags]:
    """By side, whether the race is won, and then whether it is still open."""
    won = count(piles)
    has_won = won - np.sort(won, axis=0)[-2] > race.left
    return has_won, ~has_won.any(0) & (race.left > 0)


def _race_chance(race: Race, sides: int) -> Floats:
    """A prospect is against the best rival alone. Level with them all is an even share."""
    chance: Floats = ((1 + race.prospect) / 2) ** float(np.log2(sides))
    return chance


def _round_points(rules: Rules) -> int:
    races = MOST_CARDS_POINTS + MOST_SPADES_POINTS * (rules.spades == "majority")
    return card_points(rules, ALL_CARDS) + races


def _softmax(logs: Floats) -> Floats:
    weights = np.exp(np.maximum(logs - logs.max(0), -30))
    shares: Floats = weights / weights.sum(0)
    return shares
