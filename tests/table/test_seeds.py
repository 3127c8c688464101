"""Nobody can foretell the computer's play from what is public."""

from unittest import mock

import pytest

from game import mina
from game.models import Match
from game.services.matches.playing import play_computer
from tests.daily.deals import try_deal
from tests.matches import guest_with, play_to, start, state_of


def seed_used(match):
    with mock.patch.object(mina, "choose", wraps=mina.choose) as choose:
        play_computer(state=state_of(match), ply=1)
    match.moves.filter(ply=1).delete()
    return choose.call_args.kwargs["seed"]


@pytest.mark.parametrize("begin", [start, try_deal])
def test_her_seed_follows_the_secret_when_all_else_is_the_same(db, begin):
    match = begin(guest_with("a"))
    play_to(match, 1)
    seed = seed_used(match)
    assert seed_used(match) == seed
    Match.objects.update(secret="0" * 64)
    assert seed_used(match) != seed
