from django.dispatch import Signal

# Sent with `sitting`, inside the transaction that ends the match. A receiver that fails undoes it.
match_completed = Signal()
