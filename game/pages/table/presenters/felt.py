"""The cards on the table and in a hand, each in its place."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from game.engine import Build, Card, Cards, Kind, View, words, write_cards
from game.engine.cards import each
from game.engine.groups import groups_of
from game.engine.scoring import Scoreboard
from game.engine.views import AnyView
from game.pages.table.presenters.cards import Face, faces_on
from game.wording.narration import plus
from game.wording.text import You

# The stylesheet has a layout for each of these numbers of places, and of card widths in builds.
_PLACES = (4, 8, 12, 20, 52)
_BUILD_WIDTHS = (4, 5, 6, 8, 12)
# How much of a card shows when another lies on it, and the least that a build's label needs.
_FANNED, _LABEL_WIDTH = 0.4, 1.6
_FEW_ITEMS = 6
_CARDS_A_LAYER, _MOST_LAYERS, _MOST_SWEEPS_DRAWN = 8, 4, 3


class ShownCard(NamedTuple):
    """A face-up card."""

    face: Face
    is_selected: bool
    is_pointed: bool
    """A lesson points at it."""
    is_last: bool = False
    """It was played on the last turn."""
    value_in_hand: int = 0
    """If that is not what it counts on the table."""

    @property
    def spoken(self) -> str:
        if not self.value_in_hand:
            return self.face.spoken
        facts = {"card": self.face.spoken, "value": self.value_in_hand}
        return _("%(card)s, counts %(value)d") % facts


class ShownBuild(NamedTuple):
    """A build, fanned out group by group."""

    value: int
    groups: tuple[tuple[Face, ...], ...]
    owner: str
    is_own: bool
    side: int
    """The owner's, counted from the viewer's."""
    codes: str
    is_selected: bool
    is_pointed: bool
    is_last: bool

    @property
    def is_multiple(self) -> bool:
        return len(self.groups) > 1

    @property
    def spoken(self) -> str:
        if self.is_multiple and self.is_own:
            sentence = _("Multiple build of %(value)d, owned by You: %(cards)s")
        elif self.is_multiple:
            sentence = _("Multiple build of %(value)d, owned by %(name)s: %(cards)s")
        elif self.is_own:
            sentence = _("Build of %(value)d, owned by You: %(cards)s")
        else:
            sentence = _("Build of %(value)d, owned by %(name)s: %(cards)s")
        cards = "; ".join(plus(face.spoken for face in group) for group in self.groups)
        return sentence % {"value": self.value, "name": self.owner, "cards": cards}

    @property
    def width(self) -> float:
        """In card widths."""
        return max(sum(1.1 + _FANNED * (len(group) - 1) for group in self.groups), _LABEL_WIDTH)


class Pile(NamedTuple):
    """Face-down cards: the stock, or what a seat has captured."""

    size: int
    sweeps: int = 0
    sweeps_in_words: str = ""

    @property
    def layers(self) -> int:
        return min(-(-self.size // _CARDS_A_LAYER), _MOST_LAYERS)

    @property
    def crosswise(self) -> range:
        return range(min(self.sweeps, _MOST_SWEEPS_DRAWN))


class Felt(NamedTuple):
    cells: list[ShownCard | None]
    builds: list[ShownBuild]

    @property
    def places(self) -> int:
        return next(places for places in _PLACES if places >= len(self.cells))

    @property
    def more_places(self) -> int:
        """The next layout, for a script that sends one more card to a full table."""
        return next((places for places in _PLACES if places > self.places), self.places)

    @property
    def builds_width(self) -> int:
        width = sum(build.width for build in self.builds)
        return next((step for step in _BUILD_WIDTHS if step >= width), _BUILD_WIDTHS[-1])

    @property
    def has_few_items(self) -> bool:
        """So few that Big cards can show them larger. Builds take a row of three places."""
        return sum(map(bool, self.cells)) + 3 * bool(self.builds) <= _FEW_ITEMS


def bottom_seat(view: AnyView) -> int:
    """An onlooker stands behind the first seat."""
    return view.seat if isinstance(view, View) else 0


def felt_of(
    view: AnyView, names: Sequence[str], selected: Cards, pointed: Cards, last: Card
) -> Felt:
    def marks(cards: Cards) -> tuple[bool, bool, bool]:
        return bool(cards & selected), bool(cards & pointed), bool(cards & last)

    faces = faces_on(view)
    cells = [ShownCard(faces[c], *marks(c)) if c & view.loose else None for c in _places(view)]
    while cells and cells[-1] is None:
        cells.pop()
    sides = view.rules.sides_from(bottom_seat(view))
    builds = [
        ShownBuild(
            build.value,
            _groups(build, faces),
            names[build.owner],
            isinstance(names[build.owner], You),
            sides.index(view.rules.side_of(build.owner)),
            " ".join(write_cards(build.cards)),
            *marks(build.cards),
        )
        for build in view.builds
    ]
    return Felt(cells, builds)


def hand_of(
    board: Scoreboard, hand: Cards, selected: Card = 0, pointed: Cards = 0
) -> list[ShownCard]:
    rules, faces = board.rules, faces_on(board)
    higher = rules.in_force.values.higher_in_hand
    return [
        ShownCard(
            faces[card],
            is_selected=card == selected,
            is_pointed=bool(card & pointed),
            value_in_hand=max(rules.values_of(card)) if card & higher else 0,
        )
        for card in each(hand)
    ]


def _places(view: AnyView) -> list[Card]:
    """A loose card keeps its place until it leaves, and a trailed card takes the first gap."""
    places = list(each(view.watched[0].loose if view.watched else view.loose))
    for turn in view.watched:
        if turn.move.kind is not Kind.TRAIL:
            places = [card & ~turn.move.taken for card in places]
        elif 0 in places:
            places[places.index(0)] = turn.move.card
        else:
            places.append(turn.move.card)
    return places


def _groups(build: Build, faces: Mapping[Card, Face]) -> tuple[tuple[Face, ...], ...]:
    groups = groups_of(build)
    return tuple(tuple(faces[card] for card in words.high_first(group)) for group in groups)
