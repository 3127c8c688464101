"""What the expert has for Classic alone: a valuer, a reader of hands, and play-outs in arrays."""

from game.mina.classic.playouts import can_play_out, judge, play_sampled

__all__ = ["can_play_out", "judge", "play_sampled"]
