"""Each rule as a note explains it to a newcomer. None is advice, so any table may show them."""

from game.engine.sentences import Wording
from game.engine.sentences import gettext_noop as _

WORDINGS: dict[str, Wording] = {
    "goal": _("Capture table cards to score. The first to {target} wins."),
    "goal.one_round": _("Capture table cards to score. The higher score wins."),
    "points.majority": _(
        "Points: 3 for most cards, 2 for 10♦, and 1 for most spades, 2♠ and each ace."
    ),
    "points.pips": _(
        "3 for most cards, 2 for 10♦, 1 for 2♠ and each ace. A♠ to 10♠ add their number."
    ),
    "points.each": _(
        "3 for most cards, 2 for 10♦, 1 for 2♠ and each ace. Each spade adds 1, the jack 2."
    ),
    "trail": _("To trail is to leave a card on the table, where anyone can capture it later."),
    "match": _("A card captures a table card that matches it, and its player keeps both."),
    "sum": _("A card also captures cards that add up to its number, with an ace as 1."),
    "prize": _(
        "{card:cards} is a prize card, worth {points:point} to whoever captures it. "
        "A star shows that a card scores, and how much."
    ),
    "build": _("A build adds cards up, to capture later. Anyone with {value:a rank} can take it."),
    "build.example": _(
        "A build adds cards up, to capture later. "
        "If you hold an 8, you can put a 3 on a 5, and then anyone’s 8 can take both."
    ),
    "duty": _(
        "A build is a promise to capture. So its owner can’t trail (just lay a card down), "
        "and must keep a card that takes it."
    ),
    "duty.strict": _(
        "A build is a promise to capture. So its owner can’t trail (just lay a card down), "
        "and must take it or build on it next turn."
    ),
    "multiple": _(
        "A multiple build has sets that each make its number, like 5+4 and 9. That number is fixed."
    ),
    "raise": _("Add a card to raise a build to another number that you hold, and it is yours."),
    "sweep": _("Capturing every card on the table is a sweep, worth 1 point."),
    "sweep.cancels": _("Capturing the whole table is a sweep: 1 point, unless others sweep too."),
    "deal": _(
        "When all hands are empty, everyone gets four more cards. "
        "The round ends once every card is played."
    ),
    "last_capture": _(
        "No cards are left to deal. "
        "Whoever captures last in this round also gets all that is left on the table."
    ),
}
