"""Each rule as a note explains it to a newcomer. None is advice, so any table may show them."""

from game.engine.sentences import Wording
from game.engine.sentences import gettext_noop as _

WORDINGS: dict[str, Wording] = {
    "goal": _("Capture cards. First to {target} wins."),
    "goal.one_round": _("Capture cards. The higher score wins."),
    "points": _("Points: {items}."),
    "trail": _("To trail is to leave a card on the table, for anyone to capture."),
    "match": _("A card captures its match, and both go to the player’s pile."),
    "match.most": _("Most cards capture their match, and both go to the player’s pile."),
    "match.must": _("A card must capture every card that it matches, unless it builds."),
    "sum": _("A card can capture cards that add up to it. An ace on the table adds 1 to a sum."),
    "faces": _("Jacks, queens and kings have no number. They only match: a queen takes a queen."),
    "faces.royal": _("In this game a jack counts 11, a queen 12 and a king 13. An ace is 1 or 14."),
    "faces.labelled": _(
        "A card with a dark label counts that number. Some have theirs only in your hand."
    ),
    "prize": _(
        "The star on {card:cards} marks a prize card: {points:point} if you capture it, "
        "or capture with it."
    ),
    "build": _(
        "A build is a promise to capture: its owner must hold {value:a rank}, "
        "and can’t just lay a card down. Anyone’s {value:rank} can take it."
    ),
    "build.example": _(
        "Holding an 8, you can put a 3 on a 5 to build 8. "
        "That promises to capture it, so you can’t trail meanwhile."
    ),
    "duty": _(
        "Your build is a promise to capture. Until it is taken, you must keep {value:a rank} "
        "and can’t trail."
    ),
    "duty.strict": _(
        "Your build is a promise to capture. You can’t trail: take it with {value:a rank} now, "
        "or build on it."
    ),
    "multiple": _(
        "A multiple build has sets that each make {value}. One card takes them all, "
        "and its number can’t change."
    ),
    "raise": _("Raising a build to another number that you hold makes it yours."),
    "raise.others": _("Raising another’s build to a number that you hold makes it yours."),
    "sweep": _("Clearing the table is a {sweep}, worth {points:point}."),
    "sweep.cancels": _("Clearing the table is a {sweep}: {points:point}, unless others sweep too."),
    "deal": _(
        "When all hands are empty, everyone gets four more cards. "
        "The round ends once every card is played."
    ),
    "last_capture": _(
        "No cards are left to deal. Whoever captures last also gets what is left on the table."
    ),
    "last_capture.scores": _(
        "No cards are left to deal. Whoever captures last gets {points:point}, "
        "and what is left on the table."
    ),
}
