"""How other apps take part in the game, which knows none of them."""

from django.dispatch import Signal

# Sent with `sitting`, inside the transaction that ends the match. A receiver that fails undoes it.
match_ended = Signal()

# Sent in the same way just after, but only if the match was played out.
match_completed = Signal()

# Sent with `sitting` and `seat` before a result is drawn. A receiver may return safe HTML to add.
showing_result = Signal()

# Sent with `match` and `newcomer_id`, a user about to join or None, before a page says that a match
# between people is rated. A receiver may return a sentence that says why it changes no rating.
showing_rated = Signal()
