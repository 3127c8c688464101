"""A turn's moves, already in words, so that the page can look a selection up without asking."""

from collections import defaultdict
from itertools import islice
from typing import NamedTuple

from django.utils.translation import gettext as _

from game import engine
from game.engine import Card, Cards, Kind, Move, View, words
from game.engine.cards import each, total_of
from game.engine.duties import own_builds
from game.engine.selections import NOTHING
from game.engine.state import raised_by
from game.pages.table.presenters.cards import FACES, Face
from game.pages.table.presenters.preview import Preview, preview_of, preview_of_moves
from game.wording.sentences import WRITER
from game.wording.text import listed

# An ordinary turn has 3 legal moves, and hardly ever 28. Past this, only full moves are sent.
MOST_OFFERS = 32
_MOST_CARDS_DRAWN = 5


class Offer(NamedTuple):
    """A button that plays a whole move."""

    move: Move
    is_full: bool
    """It leaves no group behind, so it is offered as soon as its card is chosen."""
    is_raise: bool
    adds_to_build: bool
    is_prominent: bool

    @property
    def notation(self) -> str:
        return engine.write_move(self.move)

    @property
    def multiple_label(self) -> str:
        """A 7 on a 7 builds sevens, so that nobody expects 14."""
        if total_of(self.move.cards) == self.move.value:
            return ""
        # Translators: a short button for a multiple build. Only English spells the number out.
        return WRITER.format(_("Build {value:groups}"), value=self.move.value)

    @property
    def selection(self) -> str:
        return _selection_key(self.move.cards)

    @property
    def played(self) -> Face:
        return FACES[self.move.card]

    @property
    def faces(self) -> list[Face]:
        """A capture shows what it takes, and any other move what it leaves on the table."""
        taken = [FACES[card] for card in words.high_first(self.move.taken)]
        return taken if self.move.kind is Kind.CAPTURE else [self.played, *taken]

    @property
    def spoken(self) -> str:
        return listed(face.spoken for face in self.faces)

    @property
    def drawn(self) -> list[Face]:
        return self.faces[: _MOST_CARDS_DRAWN - (len(self.faces) > _MOST_CARDS_DRAWN)]

    @property
    def not_drawn(self) -> int:
        return len(self.faces) - len(self.drawn)


class Prompt(NamedTuple):
    """What the line above the hand says for one selection."""

    selection: str
    preview: Preview


class Offers(NamedTuple):
    buttons: list[Offer]
    prompts: list[Prompt]
    is_complete: bool
    """Every legal move is here."""


def offers_for(view: View) -> Offers:
    full = engine.candidate_moves(view)
    legal = list(islice(engine.legal_moves(view), MOST_OFFERS + 1))
    is_complete = len(legal) <= MOST_OFFERS
    moves = list(dict.fromkeys(full + legal if is_complete else _largest(full)))
    can_take = {move.card for move in full if move.taken}
    return Offers(
        buttons=[
            Offer(
                move=move,
                is_full=move in full,
                is_raise=raised_by(view, move) is not None,
                adds_to_build=bool(move.value and move.taken & ~view.loose),
                is_prominent=bool(move.taken) or move.card not in can_take,
            )
            for move in moves
        ],
        prompts=[
            Prompt("", preview_of(view, NOTHING)),
            *(_prompt_for_card(view, card, card in can_take) for card in each(view.hand)),
            *_prompts_for_moves(view, moves if is_complete else []),
        ],
        is_complete=is_complete,
    )


def _largest(full: list[Move]) -> list[Move]:
    """On a crowded table, each card's largest capture, its largest build and its trail."""
    by_size = sorted(full, key=lambda move: move.taken.bit_count())
    return list({(move.card, move.kind): move for move in by_size}.values())


def _prompt_for_card(view: View, card: Card, can_take: bool) -> Prompt:
    facts = {"card": words.label(card)}
    if can_take:
        preview = Preview(_("Choose a move, or pick table cards."), "ready")
    elif own_builds(view):
        stuck = _(
            "%(card)s takes nothing, and you can’t trail while you own a build. Try another card."
        )
        preview = Preview(stuck % facts, "warning")
    else:
        trail = _("%(card)s takes nothing. Trail it onto the table.")
        preview = Preview(trail % facts, "ready")
    return Prompt(_selection_key(card), preview)


def _prompts_for_moves(view: View, moves: list[Move]) -> list[Prompt]:
    by_cards = defaultdict(list)
    for move in sorted(moves, key=lambda move: move.value):
        if move.taken:
            by_cards[move.cards].append(move)
    return [
        Prompt(_selection_key(cards), preview_of_moves(view, readings))
        for cards, readings in by_cards.items()
    ]


def _selection_key(cards: Cards) -> str:
    """Sorted as text, which a script can do without knowing the card order."""
    return " ".join(sorted(engine.write_cards(cards)))
