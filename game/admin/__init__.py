"""The staff's pages for matches. Importing the package registers them."""

from game.admin.matches import MatchAdmin
from game.admin.readonly import ReadOnlyAdmin
from game.admin.validation import ValidatingAdmin, validate_lookup_routes

__all__ = ["MatchAdmin", "ReadOnlyAdmin", "ValidatingAdmin", "validate_lookup_routes"]
