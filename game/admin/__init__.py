"""The staff's pages for matches. Importing the package registers them."""

from game.admin.guards import GuardedAdmin, guard_lookup_routes
from game.admin.matches import MatchAdmin
from game.admin.readonly import ReadOnlyAdmin

__all__ = ["GuardedAdmin", "MatchAdmin", "ReadOnlyAdmin", "guard_lookup_routes"]
