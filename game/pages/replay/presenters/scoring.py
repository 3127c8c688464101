"""A game's score items as data, from which the browser counts a match for itself."""

from typing import Any

from game.engine import Rules, write_card, write_cards
from game.engine.cards import each
from game.engine.score_items import LastCapture, Majority, Prizes, ScoreItem, Sweeps


def scoring_of(rules: Rules) -> dict[str, Any]:
    tradition = rules.in_force
    return {
        "items": [{"name": item.name, **_terms(item)} for item in tradition.items],
        "needs": dict(tradition.needs),
        "usualTarget": tradition.target,
    }


def _terms(item: ScoreItem) -> dict[str, Any]:
    match item:
        case Prizes():
            worths = {write_card(card): item.points_in(card) for card in each(item.cards)}
            return {"kind": "prizes", "worths": worths}
        case Majority():
            terms = {"cards": write_cards(item.cards), "carries": item.carries}
            return {"kind": "majority", "points": item.points, **terms}
        case Sweeps():
            limits = {"cancel": item.cancel, "needStock": item.need_stock, "stopAt": item.stop_at}
            return {"kind": "sweeps", "points": item.points, **limits}
        case LastCapture():
            return {"kind": "lastCapture", "points": item.points}
