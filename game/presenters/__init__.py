"""What templates show, worked out in Python. A live table is drawn from a seat's view alone."""
