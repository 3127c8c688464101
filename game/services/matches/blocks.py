"""Pinning a block to two people's seats."""

from collections.abc import Iterator
from contextlib import contextmanager

from game.models import Block, Seat
from game.players import Player


def add_block(player: Player, friend: Player) -> None:
    """At a dealt table, which neither can give up. Two who have shared none need no block."""
    own = Seat.objects.of(player).exclude(opposition="")
    other = Seat.objects.of(friend).filter(match__in=own.values("match")).order_by("id").last()
    if other and not Block.objects.by(player).of(friend).exists():
        Block.objects.create(blocker=own.get(match=other.match_id), blocked=other)


@contextmanager
def keeping_blocks(guest: Player, other_half: Player) -> Iterator[None]:
    """Around a reissue, which parts a guest's seats. Each half blocks and is blocked as before."""
    blocked = [block.blocked.holder for block in Block.objects.by(guest)]
    blockers = [block.blocker.holder for block in Block.objects.of(guest)]
    yield
    for half in (guest, other_half):
        for friend in blocked:
            add_block(half, friend)
        for friend in blockers:
            add_block(friend, half)
