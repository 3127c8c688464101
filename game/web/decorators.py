"""What a view tells the server about itself. Under plain WSGI these change nothing."""

from collections.abc import Callable
from typing import Any, TypeVar

View = TypeVar("View", bound=Callable[..., Any])


def slow(view: View) -> View:
    """It may think or wait for long, so it must take no thread from play."""
    view.is_slow = True  # type: ignore[attr-defined]
    return view


def held_poll(view: View) -> View:
    """With `wait=1`, its request is held until its match or room has passed `version`."""
    view.is_held_poll = True  # type: ignore[attr-defined]
    return view
