"""The game of Cassino: its rules, its matches and its pages. See docs/architecture.md."""

from game import moved

moved.install()
moved.serve_old_submodules(__name__)
