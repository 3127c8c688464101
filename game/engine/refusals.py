"""Each sentence that refuses a player. Programs are given its code as far as any dot."""

from game.engine.sentences import Wording, ngettext_noop
from game.engine.sentences import gettext_noop as _

WORDINGS: dict[str, Wording] = {
    # The cards named.
    "round_over": _("The round is over."),
    "no_hand_card": _("Choose a card from your hand."),
    "not_in_hand": _("{card:cards} is not in your hand."),
    "not_on_table": ngettext_noop(
        "{cards:every card} is not on the table.", "{cards:every card} are not on the table."
    ),
    "part_of_build": _("A build is taken whole, never card by card."),
    "trail_takes_nothing": _("A trail uses no table cards. Unselect them to trail."),
    "nothing_selected.capture": _("Choose the table cards to capture."),
    "nothing_selected.build": _("Choose the table cards to build with."),
    # Face cards.
    "face_needs_match": _("{rank:a rank} takes only another {rank:rank}."),
    "face_takes_odd": _("{rank:a rank} takes one {rank:rank} or three, never two."),
    "face_takes_one": _("{rank:a rank} takes only one {rank:rank}."),
    "face_has_no_value": _("{rank:a rank} has no value, so it is never part of a sum or a build."),
    # The sums.
    "no_split.sum": ngettext_noop(
        "{cards:every card} doesn't make {value}.", "{cards:every card} don't add up to {value}."
    ),
    "no_split.groups": _("{cards:every card} don't split into {value:groups}."),
    "no_split.sum_of_many": _("Those {count} cards don't add up to {value}."),
    "no_split.groups_of_many": _("Those {count} cards don't split into {value:groups}."),
    "no_split.hand_value": _(
        "From your hand {card:cards} counts {value}, so it takes only cards that add up to {value}."
    ),
    "must_match.trail": _(
        "{card:cards} matches the table, so it must take {cards:cards} or build."
    ),
    "must_match.capture": _("A capture takes every card that it matches: add {cards:cards}."),
    "wrong_build_value.higher": _("A build of {build} is more than {value}."),
    "wrong_build_value.any": _(
        "Only {build:a rank} takes a build of {build}, and a build is never part of a sum."
    ),
    "wrong_build_value.multiple": _(
        "Only {build:a rank} takes a multiple build of {build}, "
        "and a multiple build is never part of a sum."
    ),
    "capture_not_full.build": _(
        "Captures must be full in this game: take the build of {value} as well."
    ),
    "capture_not_full.group": _("Captures must be full in this game: take {cards:sum} as well."),
    # A build or a raise.
    "no_builds": _("Nobody builds in this game: capture or trail."),
    "own_build_fixed": _("In this game you can't raise your own build."),
    "bad_build_value": _("Builds run from 1 to {highest}."),
    "which_build": _("These cards can build {values:either}. Choose the number."),
    "build_too_high.pair": _("{cards:every card} make {total}, and builds stop at {highest}."),
    "build_too_high.several": _(
        "{cards:every card} make {total}, and builds stop at {highest}. "
        "Nor do they split into equal sets of that or less."
    ),
    "build_too_high.many": _(
        "Those {count} cards make {total}, and builds stop at {highest}. "
        "Nor do they split into equal sets of that or less."
    ),
    "build_too_high.raise": _("{card:cards} on {old} makes {total}, and builds stop at {highest}."),
    "multiple_build_fixed": _("A multiple build's value never changes."),
    "one_raise_only": _("Only one build can be raised at a time."),
    "bad_raise.lower": _("A build is never lowered."),
    "bad_raise.sum": _(
        "Only your hand card raises a build: {card:cards} on {old} makes {total}, not {value}."
    ),
    # An owner's duties.
    "owner_cannot_trail": _(
        "You can't trail while you own a build of {value}. Capture or build instead."
    ),
    "no_capturing_card": _("To build {value} you need {value:a rank} left in your hand."),
    "build_stranded": _("Keep {value:a rank} for your build."),
    "one_ace_two_builds": _("One ace can't answer for both 1 and 14."),
    "build_neglected": _("Builds are strict in this game: capture, raise or add to your own."),
    # Notation.
    "bad_card": _("Expected a card such as 8S or TD, not {text}."),
    "repeated_card": _("{text} is listed twice."),
    "bad_move.verb": _("A move starts with capture, build or trail, unlike {text}."),
    "bad_move.value": _("A build names its value first, as in 'build 8 3H 5C'."),
    "bad_move.no_card": _("A move names the card played from the hand."),
    "bad_move.trail": _("A trail names one card only."),
    # Settings.
    "bad_rules.partners": _("Partners need exactly four players."),
}
