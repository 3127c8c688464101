"""Each country's game, as a record of what differs. Nothing else asks which one is played."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from game.engine.cards import (
    ACES,
    ALL_CARDS,
    BIG_CASSINO,
    DECK,
    LITTLE_CASSINO,
    SPADES,
    SUITS,
    Cards,
    union,
)
from game.engine.score_items import LastCapture, Majority, Prizes, ScoreItem, Sweeps
from game.engine.sentences import gettext_noop as _
from game.engine.values import FINNISH, PLAIN, ROYAL, CardValues


@dataclass(frozen=True, eq=False, kw_only=True)
class Tradition:
    """Its words are English for translators."""

    name: str
    blurb: str
    values: CardValues
    items: tuple[ScoreItem, ...]
    """All that scores, in the order of the score sheet."""
    target: int = 21
    has_builds: bool = True
    may_raise_own: bool = True
    must_match: bool = False
    """Whether a card must take every loose card of its rank, unless it builds."""
    needs: Mapping[int, str] = field(default_factory=dict)
    """At the usual target: the only item open to a side that begins a round on each score."""
    sweep_name: str = _("sweep")
    differences: str = ""
    """From Classic, as the table tells them once. The blurb stands in for none."""
    locales: tuple[str, ...] = ()
    """A browser that is set to one of these is offered the game."""
    choices: tuple[str, ...] = ()
    """For its rules page: where families differ, and what we chose."""

    def item_named(self, name: str) -> ScoreItem:
        return next(item for item in self.items if item.name == name)

    @cached_property
    def majorities(self) -> tuple[Majority, ...]:
        return tuple(item for item in self.items if isinstance(item, Majority))

    @cached_property
    def carrying(self) -> tuple[Majority, ...]:
        """The items that a position's `carried` has a number for."""
        return tuple(item for item in self.majorities if item.carries)

    @cached_property
    def sweeps(self) -> Sweeps | None:
        return next((item for item in self.items if isinstance(item, Sweeps)), None)

    @cached_property
    def prize_cards(self) -> Cards:
        """Those worth a name: not the rest of a suit in which every card scores."""
        items = (item for item in self.items if isinstance(item, Prizes))
        return union(item.cards for item in items if item.cards.bit_count() <= len(SUITS))

    @cached_property
    def prizes(self) -> dict[int, Cards]:
        """The cards that score by themselves, by what each is worth in all."""
        items = [item for item in self.items if isinstance(item, Prizes)]
        worths = {card: sum(item.points_in(card) for item in items) for card in DECK}
        return {
            worth: union(card for card in DECK if worths[card] == worth)
            for worth in sorted(set(worths.values()) - {0})
        }


MOST_CARDS = Majority("cards", _("Most cards"), ALL_CARDS, points=3)
MOST_SPADES = Majority("spades", _("Most spades"), SPADES, points=1)
PRIZE_CARDS = (
    Prizes("aces", _("Aces"), {ACES: 1}),
    Prizes("big_cassino", _("Big Cassino 10♦"), {BIG_CASSINO: 2}),
    Prizes("little_cassino", _("Little Cassino 2♠"), {LITTLE_CASSINO: 1}),
)

_PLAY_ON = _("We chose that level scores at the target mean another round.")

AMERICAN = "american"
TRADITIONS = {
    AMERICAN: Tradition(
        name=_("Classic"),
        blurb=_("The standard game for two, and the place to start."),
        values=PLAIN,
        items=(MOST_CARDS, MOST_SPADES, *PRIZE_CARDS, Sweeps()),
    ),
    "swedish": Tradition(
        name=_("Swedish"),
        blurb=_("No builds, court cards are numbers, and the last capture scores."),
        values=ROYAL,
        items=(
            replace(MOST_CARDS, points=1),
            replace(MOST_SPADES, points=2),
            *PRIZE_CARDS,
            LastCapture(),
            Sweeps(label=_("Sweeps (tabbe)")),
        ),
        target=16,
        has_builds=False,
        sweep_name=_("tabbe"),
        differences=_(
            "No builds. Court cards are numbers. "
            "Most cards scores 1, most spades 2, the last capture 1."
        ),
        locales=("sv",),
        choices=(_("Some families build. Here nobody does."), _PLAY_ON),
    ),
    "finnish": Tradition(
        name=_("Finnish"),
        blurb=_("No builds. From the hand, an ace is 14, 2♠ is 15 and 10♦ is 16."),
        values=FINNISH,
        items=(
            replace(MOST_CARDS, points=1, carries=True),
            replace(MOST_SPADES, points=2, carries=True),
            *PRIZE_CARDS,
            Sweeps(label=_("Sweeps (mökki)"), cancel=True, need_stock=True, stop_at=10),
        ),
        target=16,
        has_builds=False,
        sweep_name=_("mökki"),
        differences=_(
            "No builds. In hand, an ace is 14, 2♠ 15 and 10♦ 16. "
            "Most cards scores 1, most spades 2."
        ),
        locales=("fi",),
        choices=(
            _("We chose that a match ends only with a round, even if someone has 16 sooner."),
            _PLAY_ON,
        ),
    ),
    "dominican": Tradition(
        name=_("Dominican"),
        blurb=_("Matching cards must be taken, and the last points are the hardest."),
        values=ROYAL,
        items=(
            MOST_CARDS,
            MOST_SPADES,
            *PRIZE_CARDS,
            Sweeps(label=_("Sweeps (virado)"), cancel=True),
        ),
        may_raise_own=False,
        must_match=True,
        needs={18: "cards", 19: "big_cassino", 20: "spades"},
        sweep_name=_("virado"),
        differences=_(
            "Court cards are numbers. "
            "You can’t trail a card that has a match, or raise your own build."
        ),
        locales=("es-do",),
        choices=(
            _("Dominicans play to the right. Here play goes clockwise."),
            _("We chose that a side on 18, 19 or 20 scores nothing but what it needs."),
            _PLAY_ON,
        ),
    ),
}
