"""What the table's templates show, worked out from a seat's view."""
