"""A tradition's rules page, written from its record."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.utils.translation import gettext as _

from game.engine import Rules, write_cards
from game.engine.cards import each
from game.engine.score_items import Prizes, ScoreItem, Sweeps
from game.engine.traditions import Tradition
from game.wording.scoring import item_in_words, sweep_name
from game.wording.text import listed


@dataclass(frozen=True)
class Guide:
    rules: Rules

    @property
    def tradition(self) -> Tradition:
        return self.rules.in_force

    @property
    def title(self) -> str:
        # Translators: the game is Swedish, Finnish or Dominican.
        return _("%(game)s Cassino") % {"game": _(self.tradition.name)}

    @property
    def higher_in_hand(self) -> str:
        """One card for each such value, from the lowest."""
        cards = each(self.tradition.values.higher_in_hand)
        by_value = {self.rules.values_of(card): card for card in cards}
        return " ".join(write_cards(by_value[value])[0] for value in sorted(by_value))

    @property
    def sweep(self) -> str:
        return sweep_name(self.rules)

    @property
    def points(self) -> list[tuple[str, str]]:
        return [(_(item.label), _points_for(item)) for item in self.tradition.items]

    @property
    def scoring_notes(self) -> Iterator[str]:
        tradition, sweeps = self.tradition, self.tradition.sweeps
        if carrying := tradition.carrying:
            sentence = _("The points for %(items)s are carried over if tied, to their next winner.")
            yield sentence % {"items": listed(map(item_in_words, carrying))}
        elif tradition.majorities:
            sentence = _("Nobody scores for %(items)s when they are tied.")
            yield sentence % {"items": listed(map(item_in_words, tradition.majorities))}
        if sweeps and sweeps.cancel:
            yield _("Sweeps cancel, so each side scores only those beyond the fewest.")
        if sweeps and sweeps.need_stock:
            yield _("There is no %(sweep)s once the last cards are dealt.") % {"sweep": self.sweep}
        if sweeps and sweeps.stop_at:
            sentence = _(
                "There is no %(sweep)s in a round that any side begins with %(score)d or more."
            )
            yield sentence % {"sweep": self.sweep, "score": sweeps.stop_at}

    @property
    def needs(self) -> list[tuple[int, str]]:
        item_named = self.tradition.item_named
        return [(score, _(item_named(name).label)) for score, name in self.tradition.needs.items()]


def _points_for(item: ScoreItem) -> str:
    if isinstance(item, Prizes):
        points, is_each = "/".join(map(str, item.worths.values())), item.cards.bit_count() > 1
    else:
        points, is_each = str(item.points), isinstance(item, Sweeps)
    return _("%(points)s each") % {"points": points} if is_each else points
