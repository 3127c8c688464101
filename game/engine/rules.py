"""The settings that make a game, and the named games."""

from dataclasses import asdict, dataclass, fields
from typing import Any, Literal, Self, TypeAlias

from game.engine.cards import ACES, FACES, HIGH_ACE, Card, rank_of
from game.engine.errors import BadRules, quoted
from game.engine.sentences import say

SpadeCount: TypeAlias = Literal["majority", "pips", "each"]
Courts: TypeAlias = Literal["one", "odd", "any"]

USUAL_TARGETS: dict[SpadeCount, int] = {"majority": 21, "each": 61, "pips": 121}
# How many loose cards of its rank a face card may take.
COURT_COUNTS: dict[Courts, tuple[int, ...]] = {"one": (1,), "odd": (1, 3), "any": (1, 2, 3)}
MAX_TARGET = 500
HAND_SIZE = 4

_USUAL: Any = object()


@dataclass(frozen=True, slots=True, kw_only=True)
class Rules:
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
        if not isinstance(self.spades, str) or self.spades not in USUAL_TARGETS:
            raise _refusal("The setting spades must be majority, pips or each.")
        if not isinstance(self.courts, str) or self.courts not in COURT_COUNTS:
            raise _refusal("The setting courts must be one, odd or any.")
        if self.target is _USUAL:
            object.__setattr__(self, "target", self.usual_target)
        if type(self.target) is not int or not 1 <= self.target <= MAX_TARGET:
            raise _refusal(f"The target must be a whole number from 1 to {MAX_TARGET}.")

    @classmethod
    def from_dict(cls, settings: object) -> Self:
        if not isinstance(settings, dict):
            raise _refusal("The rules must be an object of settings.")
        for name in settings:
            if name not in cls.__dataclass_fields__:
                raise _refusal(f"There is no setting called {quoted(name)}.")
        return cls(**settings)

    def as_dict(self) -> dict[str, Any]:
        return asdict(self)

    @property
    def usual_target(self) -> int:
        return USUAL_TARGETS[self.spades]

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

    @property
    def highest_value(self) -> int:
        return HIGH_ACE if self.royal else 10

    def values_of(self, card: Card) -> tuple[int, ...]:
        """The values at which a card captures. A face card has none, except in Royal."""
        if self.royal:
            return (1, HIGH_ACE) if card & ACES else (rank_of(card),)
        return () if card & FACES else (rank_of(card),)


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
}
