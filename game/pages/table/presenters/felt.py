"""The cards on the table and in a hand, each in its place."""

from collections.abc import Sequence
from typing import NamedTuple

from game.engine import Build, Card, Cards, Kind, View, words, write_cards
from game.engine.cards import each
from game.engine.groups import split
from game.pages.table.presenters.cards import FACES, Face

COLUMNS = 6

# The first places fill from the middle of the grid outward, and later ones row by row.
_FIRST_CELLS = (1, 2, 3, 4, 5, 0, 8, 9, 7, 10, 6, 11, 14, 15, 13, 16, 12, 17)


class ShownCard(NamedTuple):
    """A face-up card."""

    face: Face
    is_selected: bool = False
    is_marked: bool = False
    """It was played on the last turn, or a lesson points at it."""


class ShownBuild(NamedTuple):
    """A build, fanned out group by group."""

    value: int
    groups: list[list[Face]]
    owner: str
    is_multiple: bool
    codes: str
    spoken: str
    is_selected: bool
    is_marked: bool


class Felt(NamedTuple):
    cells: list[ShownCard | None]
    builds: list[ShownBuild]

    @property
    def crowding(self) -> str:
        rows = -(-len(self.cells) // COLUMNS)
        return "roomy" if rows <= 2 else "busy" if rows == 3 else "crowded"


def felt_of(view: View, names: Sequence[str], selected: Cards = 0, marked: Cards = 0) -> Felt:
    cells = {
        _cell_of(place): ShownCard(FACES[card], bool(card & selected), bool(card & marked))
        for place, card in enumerate(_places(view))
        if card & view.loose
    }
    return Felt(
        cells=[cells.get(cell) for cell in range(max(cells, default=-1) + 1)],
        builds=[_build(build, names[build.owner], selected, marked) for build in view.builds],
    )


def hand_of(hand: Cards, selected: Card = 0, marked: Cards = 0) -> list[ShownCard]:
    return [ShownCard(FACES[card], card == selected, bool(card & marked)) for card in each(hand)]


def _places(view: View) -> list[Card]:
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


def _cell_of(place: int) -> int:
    return _FIRST_CELLS[place] if place < len(_FIRST_CELLS) else place


def _build(build: Build, owner: str, selected: Cards, marked: Cards) -> ShownBuild:
    groups = [
        [FACES[card] for card in words.high_first(group)]
        for group in split(build.cards, build.value)
    ]
    kind = "Build" if build.is_single else "Multiple build"
    contents = "; ".join(" plus ".join(face.spoken for face in group) for group in groups)
    return ShownBuild(
        value=build.value,
        groups=groups,
        owner=owner,
        is_multiple=not build.is_single,
        codes=" ".join(write_cards(build.cards)),
        spoken=f"{kind} of {build.value}, owned by {owner}: {contents}",
        is_selected=bool(build.cards & selected),
        is_marked=bool(build.cards & marked),
    )
