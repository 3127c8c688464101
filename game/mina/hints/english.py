"""Each sentence that a hint can use, by its code. `other` is a move that was not played."""

WORDINGS = {
    # A forced move.
    "forced_trail": (
        "This is your only legal move: {card:cards} is your last card, and takes nothing."
    ),
    "forced_by_build": "This is your only legal move, as a build's owner may not trail.",
    # A capture.
    "sweeps": "Sweeps the table, winning {count:card} and {points:point}.",
    "sweeps_to_cancel": "Sweeps the table, winning {count:card}.",
    "counts_out": "Counts out, and so wins the match.",
    "wins_points": "Wins {count:card} and {points:point}.",
    "wins_prizes": "Wins {count:card}, with {points:point} for {cards:cards}.",
    "wins_spades": "Wins {count:card}, including {spades:spade}.",
    "wins_cards": "Wins {count:card}.",
    "clinches_cards": "That makes sure of most cards.",
    "clinches_spades": "That makes sure of most spades.",
    "wins_leftovers": "The last capture also wins what is left on the table.",
    "steals_build": "It steals the build of {value}.",
    "leaves_nothing": "No unseen card can capture anything that is left.",
    "takes_in_time": "If you waited, {rank:a rank} could capture {card:cards}.",
    # A build.
    "raises_build": "Raises the build of {value}, and takes it over for your {rank:rank}.",
    "gathers_prizes": "Gathers {count:card} for your {rank:rank}, including {cards:cards}.",
    "gathers": "Gathers {count:card} for your {rank:rank}.",
    "adds_for_partner": "Adds to your partner's build of {value}, which stays theirs.",
    "open_to_sums": "Builds are open, so a single build can also be part of a larger sum.",
    "safe": "Nobody else can hold {rank:a rank}, so the build is safe.",
    "safe_unless_raised": "Nobody else can hold {rank:a rank}, so it is safe unless it is raised.",
    "one_unseen": "Only one {rank:rank} is still unseen.",
    "multiple": "Nobody can raise a multiple build.",
    "some_unseen": "It is a risk, with {count:number} {rank:rank}s still unseen.",
    # A trail.
    "blocks_sweep": "{rank:a rank} could sweep this table, and {card:cards} stops that.",
    "fewest_sweepers": (
        "Any trail risks a sweep, but after {card:cards} only {count:unseen card} can sweep."
    ),
    "pair": "Your other {rank:rank} can take {card:cards} back if it stays.",
    "sets_up": "Sets up {cards:cards} for your {card:cards}.",
    "safe_trail": "No unseen card can capture {card:cards} from this table.",
    "keeps_points": "Gives away no points, and keeps {cards:cards} off the table.",
    "safest_trail": "{card:cards} is your safest trail: {count:unseen card} can capture it.",
    "keeps_spades": "Gives away no spade, and keeps {cards:cards} off the table.",
    "face_trail": "{card:cards} can't be part of anyone's sum or build.",
    "lowest_trail": "{card:cards} is your lowest card, and higher ones can take more sums.",
    "cheap_trail": "{card:cards} gives away no points and no spade.",
    "plain_trail": "Trailing {card:cards} is a risk, as {count:unseen card} can capture it.",
    # What is wrong with the tempting move.
    "leaves_sweep": "{other:move} would leave a sweep for {rank:a rank}.",
    "exposes_points": "{other:move} would let {rank:a rank} capture {card:cards}.",
    "strands_points": "{other:move} would leave your {card:cards} with nothing to capture.",
    "leaves_build": "{other:move} would leave the build of {value} to its owner.",
    "can_grow": "{other:move} wins {count:card} now, but that card could soon win {more:number}.",
    "build_wins_more": (
        "{other:move} wins {count:card}, and collecting this build wins {more:number}."
    ),
    "can_wait": "{other:move} can wait, as no unseen card threatens it.",
    "keep_for_last": "{other:move} can wait, and the last capture wins the leftovers.",
    "less_urgent": "{other:move} is less urgent, as fewer unseen cards could spoil it.",
    "can_likely_wait": (
        "{other:move} can probably wait: only {count} of {unseen} unseen cards could spoil it."
    ),
    "cards_settled": "{other:move} wins more cards, but most cards is already settled.",
    "fewer_cards": "{other:move} wins only {count:number}, and most cards is worth 3 points.",
    "fewer_spades": "{other:move} wins fewer spades.",
    "build_risks_points": (
        "{other:move} would risk {card:cards}, as {count:unseen card} could take the build."
    ),
    "build_at_risk": "{other:move} is risky, as {count:unseen card} could take the build.",
    "build_is_single": "{other:move} makes a single build, which may be raised.",
    "spends_captor": "{other:move} would spend a card that can take {cards:cards} next turn.",
    "spends_match": (
        "{other:move} spends your only {rank:rank}, while {card:cards} is still to come."
    ),
    "opens_capture": "{other:move} would let {rank:a rank} take {count:card}.",
    "easier_to_take": (
        "{other:move} is riskier: {count:unseen card} could take it, against {fewer:number}."
    ),
    "nothing_next": "{other:move} would leave the rest of your hand nothing to capture.",
    "spends_for_little": "{other:move} would spend that card on {count:card} and no points.",
    # The two moves, tried against hands that the others might hold.
    "still_close": "It is a close call.",
    "close": "{other:move} is about as good.",
    "tests_a_little_worse": "{other:move} does a little worse against the likely hands.",
    "tests_worse": "{other:move} does about {points:point} worse against the likely hands.",
    # The two moves, counted to the end of the round.
    "level": "With best play, {other:move} comes to the same.",
    "ends_match_worse": "With best play, {other:move} changes how the match ends, for the worse.",
    "ends_without_last": (
        "With best play, {other:move} loses the last capture and ends {points:point} worse."
    ),
    "ends_without_cards": (
        "With best play, {other:move} loses most cards and ends {points:point} worse."
    ),
    "ends_giving_cards": (
        "With best play, {other:move} gives away most cards and ends {points:point} worse."
    ),
    "ends_without_prizes": (
        "With best play, {other:move} loses {cards:cards} and ends {points:point} worse."
    ),
    "ends_without_spades": (
        "With best play, {other:move} loses most spades and ends {points:point} worse."
    ),
    "ends_giving_sweep": (
        "With best play, {other:move} allows a sweep and ends {points:point} worse."
    ),
    "ends_without_sweep": (
        "With best play, {other:move} misses a sweep and ends {points:point} worse."
    ),
    "ends_worse": "With best play, {other:move} ends {points:point} worse.",
}
