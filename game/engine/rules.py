"""The settings that make a game, and the named games."""

from dataclasses import dataclass, fields, replace
from functools import cache, cached_property
from typing import Any, Literal, Self, TypeAlias

from game.engine.cards import FACES, JACK, SPADE, SPADES, Card, card_of, each, rank_of
from game.engine.errors import BadRules, quoted
from game.engine.score_items import Prizes, ScoreItem, Sweeps
from game.engine.sentences import gettext_noop as _
from game.engine.sentences import say
from game.engine.traditions import AMERICAN, MOST_SPADES, TRADITIONS, Tradition
from game.engine.values import ROYAL
from game.engine.words import listed

SpadeCount: TypeAlias = Literal["majority", "pips", "each"]
Courts: TypeAlias = Literal["one", "odd", "any"]

_PIPS = {card: rank_of(card) for card in each(SPADES & ~FACES)}
_EACH = {SPADES ^ card_of(JACK, SPADE): 1, card_of(JACK, SPADE): 2}
# How spades score, and the usual target when they do.
SPADE_COUNTS: dict[SpadeCount, tuple[ScoreItem, int]] = {
    "majority": (MOST_SPADES, 21),
    "each": (Prizes("each_spade", _("Spades, 1 each and the jack 2"), _EACH), 61),
    "pips": (Prizes("spade_pips", _("Spades, by their numbers"), _PIPS), 121),
}
# The settings that go with any tradition. The rest vary the American game, and no other.
OPEN_SETTINGS = ("tradition", "players", "partners", "draw", "full_captures", "target")
# How many loose cards of its rank a face card may take.
COURT_COUNTS: dict[Courts, tuple[int, ...]] = {"one": (1,), "odd": (1, 3), "any": (1, 2, 3)}
MAX_TARGET = 500
HAND_SIZE = 4

_USUAL: Any = object()


@dataclass(frozen=True, kw_only=True)
class Rules:
    tradition: str = AMERICAN
    players: int = 2
    partners: bool = False
    royal: bool = False
    draw: bool = False
    spades: SpadeCount = "majority"
    sweeps: bool = True
    strict_builds: bool = False
    full_captures: bool = False
    courts: Courts = "one"
    open_builds: bool = False
    partner_builds: bool = False
    cancel_sweeps: bool = False
    count_out: bool = False
    target: int = _USUAL

    def __post_init__(self) -> None:
        for field in fields(self):
            if field.type is bool and not isinstance(getattr(self, field.name), bool):
                raise _refusal(f"The setting {field.name} must be true or false.")
        if type(self.players) is not int or not 2 <= self.players <= 4:
            raise _refusal("The setting players must be 2, 3 or 4.")
        if self.partners and self.players != 4:
            raise BadRules.of(say("bad_rules.partners"))
        if not isinstance(self.spades, str) or self.spades not in SPADE_COUNTS:
            raise _refusal("The setting spades must be majority, pips or each.")
        if not isinstance(self.courts, str) or self.courts not in COURT_COUNTS:
            raise _refusal("The setting courts must be one, odd or any.")
        self._check_tradition()
        if self.target is _USUAL:
            object.__setattr__(self, "target", self.usual_target)
        if type(self.target) is not int or not 1 <= self.target <= MAX_TARGET:
            raise _refusal(f"The target must be a whole number from 1 to {MAX_TARGET}.")

    def _check_tradition(self) -> None:
        if not isinstance(self.tradition, str) or self.tradition not in TRADITIONS:
            raise _refusal(f"The setting tradition must be {listed(TRADITIONS, 'or')}.")
        for name, default in decided_by(self.tradition).items():
            if getattr(self, name) != default:
                raise _refusal(f"The {self.tradition} tradition decides the setting {name}.")

    @classmethod
    def from_dict(cls, settings: object) -> Self:
        if not isinstance(settings, dict):
            raise _refusal("The rules must be an object of settings.")
        for name in settings:
            if name not in cls.__dataclass_fields__:
                raise _refusal(f"There is no setting called {quoted(name)}.")
        return cls(**settings)

    def as_dict(self) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in fields(self)}

    @cached_property
    def in_force(self) -> Tradition:
        """The tradition as the settings have changed it. Ask this what counts and what scores."""
        if self.tradition != AMERICAN:
            return TRADITIONS[self.tradition]
        return _american(self.royal, self.spades, self.sweeps, self.cancel_sweeps)

    @property
    def usual_target(self) -> int:
        return self.in_force.target

    @property
    def sides(self) -> int:
        return 2 if self.partners else self.players

    def side_of(self, seat: int) -> int:
        return seat % self.sides

    def seats_of(self, side: int) -> range:
        return range(side, self.players, self.sides)

    def sides_from(self, seat: int) -> list[int]:
        """Every side, clockwise from this seat's."""
        return [self.side_of(seat + step) for step in range(self.sides)]

    def partner_to_build_for(self, seat: int) -> int | None:
        """The seat whose builds this one may add to without holding their card."""
        return (seat + 2) % self.players if self.partner_builds and self.partners else None

    def left_of(self, seat: int) -> int:
        return (seat + 1) % self.players

    @cached_property
    def highest_value(self) -> int:
        return self.in_force.values.highest

    @cached_property
    def high_aces(self) -> bool:
        return self.in_force.values.high_aces

    def values_of(self, card: Card) -> tuple[int, ...]:
        """The values at which a card captures. In Classic, a face card has none."""
        return self.in_force.values.of_card[card]

    def top_value_of(self, card: Card) -> int:
        """The most that a card captures as, or its rank if it only matches."""
        return max(self.values_of(card), default=rank_of(card))


def decided_by(tradition: str) -> dict[str, Any]:
    """The settings that a tradition leaves no choice in, at the defaults that they must keep."""
    if tradition == AMERICAN:
        return {}
    return {field.name: field.default for field in fields(Rules) if field.name not in OPEN_SETTINGS}


@cache
def _american(royal: bool, spades: SpadeCount, sweeps: bool, cancel_sweeps: bool) -> Tradition:
    classic = TRADITIONS[AMERICAN]
    for_spades, target = SPADE_COUNTS[spades]
    swaps: dict[str, list[ScoreItem]] = {
        MOST_SPADES.name: [for_spades],
        Sweeps.name: [Sweeps(cancel=cancel_sweeps)] if sweeps else [],
    }
    items = tuple(new for item in classic.items for new in swaps.get(item.name, [item]))
    return replace(classic, values=ROYAL if royal else classic.values, items=items, target=target)


def _refusal(message: str) -> BadRules:
    return BadRules("bad_rules", message)


PRESETS = {
    "classic": Rules(),
    "royal": Rules(royal=True),
    "draw": Rules(draw=True),
    "spade": Rules(spades="pips"),
    "spade-each": Rules(spades="each"),
    "three-handed": Rules(players=3),
    "four-handed": Rules(players=4),
    "partnership": Rules(players=4, partners=True),
    **{name: Rules(tradition=name) for name in TRADITIONS if name != AMERICAN},
}
