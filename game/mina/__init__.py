"""Mina, the computer player. She is given a seat's view and never the real state."""

from game.mina.advice.hints import Hint, explain, hint
from game.mina.expert import appraise
from game.mina.levels import BASELINES, DEFAULT_LEVEL, LEVELS, choose

__all__ = ["BASELINES", "DEFAULT_LEVEL", "LEVELS", "Hint", "appraise", "choose", "explain", "hint"]
