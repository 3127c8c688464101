"""Everything that is drawn from one view, whether at a live table, in a lesson or in a replay."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from django.utils.translation import gettext as _

from game.engine import Cards, View, write_cards
from game.engine.cards import each
from game.engine.selections import NOTHING, Selection
from game.engine.views import AnyView
from game.pages.table.presenters.cards import Face, faces_on
from game.pages.table.presenters.counter import Counter, counter_of
from game.pages.table.presenters.felt import Felt, Pile, ShownCard, bottom_seat, felt_of, hand_of
from game.pages.table.presenters.offers import Offers, offers_for
from game.pages.table.presenters.sheets import Sheet, sheet_so_far
from game.pages.table.preview_tokens import make_token
from game.wording import narration
from game.wording.cards import card_name
from game.wording.scoring import stakes_in_words
from game.wording.text import listed


class Motion(NamedTuple):
    """The last move, for the browser to act out."""

    kind: str
    seat: int
    face: Face
    taken: str
    sweep: str
    leftovers_to: int | None


@dataclass
class PublicBoard:
    """What anyone at the table can see."""

    view: AnyView
    names: Sequence[str]
    selection: Selection = NOTHING
    pointed: Cards = 0
    stand_in_turns: frozenset[int] = frozenset()

    @cached_property
    def felt(self) -> Felt:
        last_played = self.view.watched[-1].move.card if self.view.watched else 0
        return felt_of(self.view, self.names, self.selection.taken, self.pointed, last_played)

    @property
    def deal_note(self) -> str:
        return narration.deal_note(self.view)

    @cached_property
    def stakes(self) -> str:
        return " ".join(stakes_in_words(self.view, self.names, bottom_seat(self.view)))

    @property
    def so_far(self) -> Sheet | None:
        view = self.view
        return None if view.is_over else sheet_so_far(view, self.names, bottom_seat(view))

    @property
    def stock(self) -> Pile:
        return Pile(self.view.stock_size)

    @property
    def log(self) -> list[list[narration.Line]]:
        return narration.lines_by_deal(self.view, self.lines)

    @cached_property
    def lines(self) -> list[narration.Line]:
        lines = narration.lines_of(self.view, self.names)
        for turn in self.stand_in_turns.intersection(range(len(lines))):
            lines[turn] = lines[turn]._replace(by_stand_in=True)
        return lines

    @property
    def recent(self) -> list[narration.Line]:
        """On the viewer's turn, this is everything played since their last."""
        return self.lines[1 - self.view.rules.players :]

    @cached_property
    def motion(self) -> Motion | None:
        if not self.view.watched:
            return None
        turn = self.view.watched[-1]
        kind, card, taken, _value = turn.move
        leftovers_to = self.view.last_capturer if not any(self.view.hand_sizes) else None
        codes = " ".join(write_cards(taken))
        face = faces_on(self.view)[card]
        return Motion(kind, turn.seat, face, codes, self.recent[-1].sweep, leftovers_to)

    @property
    def last_move(self) -> str:
        """To be read aloud."""
        return " ".join(narration.spoken(line.sentences) for line in self.recent[-1:])

    @property
    def news(self) -> str:
        return self.last_move


@dataclass
class Board(PublicBoard):
    """With a seat's own hand, and what follows from it."""

    view: View

    @property
    def hand(self) -> list[ShownCard]:
        return hand_of(self.view, self.view.hand, self.selection.card, self.pointed)

    @property
    def offers(self) -> Offers:
        return offers_for(self.view)

    @property
    def token(self) -> str:
        return make_token(self.view)

    @property
    def counter(self) -> Counter:
        return counter_of(self.view, self.names)

    @property
    def position(self) -> str:
        """The hand and the table, to be read aloud."""
        items = [
            *map(card_name, each(self.view.loose)),
            *(b.spoken for b in self.felt.builds),
        ]
        facts = {"hand": _spoken(self.view.hand), "table": "; ".join(items) or _("nothing")}
        return _("Your hand: %(hand)s. On the table: %(table)s.") % facts

    @property
    def news(self) -> str:
        """What has just happened, to be read aloud."""
        view = self.view
        parts = [self.last_move] if view.watched else []
        if view.hand and (not view.watched or view.watched[-1].ends_deal):
            parts += [f"{self.deal_note}.", self._spoken_hand]
        elif view.hand and view.rules.draw and view.watched[-1].seat == view.seat:
            parts.append(self._spoken_hand)
        if self.stakes and len(view.watched) < view.rules.players:
            parts.append(narration.spoken(self.stakes))
        if view.loose and not view.watched:
            parts.append(_("On the table: %(cards)s.") % {"cards": _spoken(view.loose)})
        return " ".join(parts)

    @property
    def _spoken_hand(self) -> str:
        return _("Your hand: %(cards)s.") % {"cards": _spoken(self.view.hand)}


def _spoken(cards: Cards) -> str:
    return listed(map(card_name, each(cards)))
