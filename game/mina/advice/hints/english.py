"""Each sentence that a hint can use, by its code. `other` is a move that was not played."""

from game.engine.sentences import Wording, ngettext_noop
from game.engine.sentences import gettext_noop as _

WORDINGS: dict[str, Wording] = {
    # A forced move.
    "forced_trail": _(
        "This is your only legal move: {card:cards} is your last card, and takes nothing."
    ),
    "forced_by_build": _("This is your only legal move, as a build's owner may not trail."),
    "forced_by_match": _("This is your only legal move, as a card that matches must capture."),
    # A capture.
    "sweeps": _("Takes the whole table, a {sweep}, winning {count:card} and {points:point}."),
    "sweeps_to_cancel": _("Takes the whole table, a {sweep}, winning {count:card}."),
    "counts_out": _("Reaches the target score, and so wins the match at once."),
    "clinches_match": _("Makes sure of the match, as nobody can now catch up."),
    "wins_points": _("Wins {count:card} and {points:point}."),
    "wins_prizes": _("Wins {count:card}, with {points:point} for {cards:cards}."),
    "wins_spades": _("Wins {count:card}, including {spades:spade}."),
    "wins_cards": _("Wins {count:card}."),
    "clinches_cards": _("That makes sure of most cards, worth {points:point}."),
    "clinches_spades": _("That makes sure of most spades, worth {points:point}."),
    "wins_leftovers": _("The last capture also wins what is left on the table."),
    "steals_build": _("It steals the build of {value}."),
    "leaves_nothing": _("No unseen card can capture anything that is left."),
    "takes_in_time": _("If you waited, {rank:a rank} could capture {card:cards}."),
    # A build.
    "raises_build": _("Raises the build of {value}, and takes it over for your {rank:rank}."),
    "gathers_prizes": _("Gathers {count:card} for your {rank:rank}, including {cards:cards}."),
    "gathers": _("Gathers {count:card} for your {rank:rank}."),
    "adds_for_partner": _("Adds to your partner's build of {value}, which stays theirs."),
    "open_to_sums": _("Builds are open, so a single build can also be part of a larger sum."),
    "safe": _("Nobody else can hold {rank:a rank}, so the build is safe."),
    "safe_unless_raised": _(
        "Nobody else can hold {rank:a rank}, so it is safe unless it is raised."
    ),
    "one_unseen": _("Only one {rank:rank} is still unseen."),
    "multiple": _("It has several sets, so nobody can change its number."),
    "some_unseen": _("It is a risk, with {count:number} {rank:ranks} still unseen."),
    # A trail.
    "blocks_sweep": _("{rank:a rank} could take the whole table, and {card:cards} stops that."),
    "fewest_sweepers": ngettext_noop(
        "Any trail risks a {sweep}, "
        "but after {card:cards} only {count:number} unseen card can make one.",
        "Any trail risks a {sweep}, "
        "but after {card:cards} only {count:number} unseen cards can make one.",
    ),
    "pair": _("Your other {rank:rank} can take {card:cards} back if it stays."),
    "sets_up": _("Your {card:cards} could then capture {cards:cards}."),
    "safe_trail": _("No unseen card can capture {card:cards} from this table."),
    "keeps_points": _("Gives away no points, and keeps {cards:cards} off the table."),
    "safest_trail": ngettext_noop(
        "{card:cards} is your safest trail: {count:number} unseen card can capture it.",
        "{card:cards} is your safest trail: {count:number} unseen cards can capture it.",
    ),
    "keeps_spades": _("Gives away no spade, and keeps {cards:cards} off the table."),
    "face_trail": _("{card:cards} can't be part of anyone's sum or build."),
    "lowest_trail": _("{card:cards} is your lowest card, and higher ones can take more sums."),
    "cheap_trail": _("{card:cards} gives away no points and no spade."),
    "plain_trail": ngettext_noop(
        "Trailing {card:cards} is a risk, as {count:number} unseen card can capture it.",
        "Trailing {card:cards} is a risk, as {count:number} unseen cards can capture it.",
    ),
    # The findings against the tempting move.
    "leaves_sweep": _("{other:move} would let {rank:a rank} take the whole table."),
    "exposes_points": _("{other:move} would let {rank:a rank} capture {card:cards}."),
    "trails_points": _("{other:move} would let {rank:a rank} capture {card:cards}."),
    "strands_points": _("{other:move} would leave your {card:cards} with nothing to capture."),
    "leaves_build": _("{other:move} would leave the build of {value} to its owner."),
    "can_grow": _(
        "{other:move} wins {count:card} now, but that card could soon win {more:number}."
    ),
    "build_wins_more": _(
        "{other:move} wins {count:card}, and collecting this build wins {more:number}."
    ),
    "can_wait": _("{other:move} can wait, as no unseen card threatens it."),
    "keep_for_last": _(
        "{other:move} can wait, and the last capture wins what is left on the table."
    ),
    "less_urgent": _("{other:move} is less urgent, as fewer unseen cards could spoil it."),
    "can_likely_wait": _(
        "{other:move} can probably wait: only {count} of {unseen} unseen cards could spoil it."
    ),
    "cards_settled": _("{other:move} wins more cards, but the race for most cards is over."),
    "fewer_cards": _(
        "{other:move} wins only {count:number}, and having most cards scores {points:point}."
    ),
    "fewer_spades": _("{other:move} wins fewer spades."),
    "build_risks_points": ngettext_noop(
        "{other:move} would risk {card:cards}, as {count:number} unseen card could take the build.",
        "{other:move} would risk {card:cards}, "
        "as {count:number} unseen cards could take the build.",
    ),
    "build_at_risk": ngettext_noop(
        "{other:move} is risky, as {count:number} unseen card could take the build.",
        "{other:move} is risky, as {count:number} unseen cards could take the build.",
    ),
    "build_is_single": _("{other:move} makes a build that others could raise to a new number."),
    "spends_captor": _("{other:move} would spend a card that can take {cards:cards} next turn."),
    "spends_match": _(
        "{other:move} spends your only {rank:rank}, while {card:cards} is still to come."
    ),
    "opens_capture": _("{other:move} would let {rank:a rank} take {count:card}."),
    "easier_to_take": ngettext_noop(
        "{other:move} is riskier: {count:number} unseen card could take it, "
        "against {fewer:number}.",
        "{other:move} is riskier: {count:number} unseen cards could take it, "
        "against {fewer:number}.",
    ),
    "nothing_next": _("{other:move} would leave the rest of your hand nothing to capture."),
    "spends_for_little": _("{other:move} would spend that card on {count:card} and no points."),
    # The two moves, tried against hands that the others might hold.
    "still_close": _("It is a close call."),
    "close": _("{other:move} is about as good."),
    "tests_a_little_worse": _("{other:move} does a little worse against the likely hands."),
    "tests_worse": _("{other:move} does about {points:point} worse against the likely hands."),
    # The two moves, counted to the end of the round.
    "level": _("With best play, {other:move} comes to the same."),
    "ends_match_worse": _(
        "With best play, {other:move} changes how the match ends, for the worse."
    ),
    "ends_without_last": _(
        "With best play, {other:move} loses the last capture and ends {points:point} worse."
    ),
    "ends_without_cards": _(
        "With best play, {other:move} loses “most cards” and ends {points:point} worse."
    ),
    "ends_giving_cards": _(
        "With best play, {other:move} gives away “most cards” and ends {points:point} worse."
    ),
    "ends_without_prizes": _(
        "With best play, {other:move} loses {cards:cards} and ends {points:point} worse."
    ),
    "ends_without_spades": _(
        "With best play, {other:move} loses “most spades” and ends {points:point} worse."
    ),
    "ends_giving_sweep": _(
        "With best play, {other:move} allows a {sweep} and ends {points:point} worse."
    ),
    "ends_without_sweep": _(
        "With best play, {other:move} misses a {sweep} and ends {points:point} worse."
    ),
    "ends_worse": _("With best play, {other:move} ends {points:point} worse."),
}
