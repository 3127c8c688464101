"""Staff, and the addresses that they use."""

from django.contrib.auth.models import Permission
from django.urls import reverse

from tests.users import make_user, signed_in


def staff_with(*codenames):
    """A signed-in member of staff who has just these permissions."""
    user = make_user(" ".join(["staff", *codenames]), is_staff=True)
    user.user_permissions.set(Permission.objects.filter(codename__in=codenames))
    return signed_in(user)


def url(name, *args):
    return reverse(f"admin:{name}", args=args)


def match_url(match):
    return url("game_match_change", match.id)


def move_url(match, round_number, moves):
    return url("game_match_move", match.id, round_number, moves)
