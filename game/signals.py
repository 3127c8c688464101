"""How rooms, daily deals, alerts and accounts take part in matches, which know none of them."""

from django.dispatch import Signal

# These are sent inside the match's transaction, so a receiver that fails undoes it.
# With `match` and `player`, before the deal. A seat is also taken back from a stand-in:
seat_taken = Signal()
seat_left = Signal()
# With `state` and `seat`, which was a guest's and is now an account's or another browser's:
seat_claimed = Signal()
# With `state`:
match_began = Signal()
turn_began = Signal()
round_ended = Signal()
match_ended = Signal()

# Sent with `state` and `seat` before a result is drawn. A receiver may return safe HTML to add.
showing_result = Signal()

# Sent with `match` and `newcomer_id`, a user about to join or None, before a page says that a match
# between people is rated. A receiver may return a sentence that says why it changes no rating.
showing_rated = Signal()

# Sent with `user_id`. A receiver returns the user's confirmed address, if they have one.
finding_email = Signal()

# Sent with `request`. A receiver returns False if the visitor has turned the notes off.
showing_notes = Signal()
