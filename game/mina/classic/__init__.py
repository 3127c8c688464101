"""What the expert has for Classic alone: a reader of hands, and play-outs made wholly in arrays."""

from game.mina.classic.playouts import can_play_out, play_sampled

__all__ = ["can_play_out", "play_sampled"]
