from django.contrib import admin
from django.db.models import Q

from accounts.models import User
from game.admin.matches import MatchAdmin
from game.models import Match
from game.names import name_key

admin.site.unregister(Match)


@admin.register(Match)
class MatchWithAccountsAdmin(MatchAdmin):
    """Adds what the game's own admin can't know: usernames, awards and ratings."""

    inspection_template = "admin/accounts/match.html"

    def seats_named(self, name: str) -> Q:
        """A cleared name is gone from its seats, so look among the usernames as well."""
        users = User.objects.filter(username_key__contains=name_key(name))
        return super().seats_named(name) | Q(user__in=users)
