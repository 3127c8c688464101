"""Measuring players against each other in mirrored matches. Serving needs none of this."""
