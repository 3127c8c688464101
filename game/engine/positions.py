"""A state as JSON data, written in full and read with every check."""

from collections.abc import Callable
from typing import Any, TypeVar

from game.engine import duties
from game.engine.cards import Card, each
from game.engine.errors import BadPosition, quoted
from game.engine.groups import splits
from game.engine.notation import parse_card, parse_cards, write_card, write_cards
from game.engine.rules import Rules
from game.engine.state import Build, State
from game.engine.turns import award_leftovers

T = TypeVar("T")

_MAX_COUNT = 1_000_000


def write_position(state: State) -> dict[str, Any]:
    return {
        "rules": state.rules.as_dict(),
        "hands": [write_cards(hand) for hand in state.hands],
        "loose": write_cards(state.loose),
        "builds": [
            {"value": build.value, "cards": write_cards(build.cards), "owner": build.owner}
            for build in state.builds
        ],
        "stock": [write_card(card) for card in state.stock],
        "piles": [write_cards(pile) for pile in state.piles],
        "sweeps": list(state.sweeps),
        "last_capturer": state.last_capturer,
        "turn": state.turn,
        "dealer": state.dealer,
        "scores": list(state.scores),
        **write_carried(state.carried),
    }


def write_carried(carried: tuple[int, ...]) -> dict[str, list[int]]:
    """Only a game that carries points has the field."""
    return {"carried": list(carried)} if carried else {}


def read_position(data: object) -> State:
    """Only `hands` is required. Cards that are not listed are out of play."""
    given = _object(data, "A position", State._fields)
    if "hands" not in given:
        raise _refusal("A position needs its hands.")
    rules = Rules.from_dict(given.get("rules", {}))
    seats = rules.players
    capturer = given.get("last_capturer")
    state = State(
        rules=rules,
        hands=_row(given["hands"], "hands", seats, _cards),
        loose=_cards(given.get("loose", []), "loose"),
        builds=tuple(_build(build, rules) for build in _list(given.get("builds", []), "builds")),
        stock=read_stack(given.get("stock", []), "stock"),
        piles=_row(given.get("piles", [[]] * seats), "piles", seats, _cards),
        sweeps=_row(given.get("sweeps", [0] * seats), "sweeps", seats, _count),
        last_capturer=None if capturer is None else read_seat(capturer, "last_capturer", rules),
        turn=read_seat(given.get("turn", 0), "turn", rules),
        dealer=read_seat(given.get("dealer", seats - 1), "dealer", rules),
        scores=read_scores(given.get("scores", [0] * rules.sides), rules),
        carried=read_carried(given, rules),
    )
    _check_playable(state)
    return state if any(state.hands) else award_leftovers(state)


def read_stack(data: object, name: str) -> tuple[Card, ...]:
    """Cards whose order matters."""
    return tuple(map(parse_card, _list(data, name)))


def read_seat(data: object, name: str, rules: Rules) -> int:
    return _number(data, name, 0, rules.players - 1)


def read_scores(data: object, rules: Rules) -> tuple[int, ...]:
    return _row(data, "scores", rules.sides, _count)


def read_carried(given: dict[str, Any], rules: Rules) -> tuple[int, ...]:
    """The field `carried` of a position or a request."""
    length = len(rules.in_force.carrying)
    return _row(given.get("carried", [0] * length), "carried", length, _count)


def _build(data: object, rules: Rules) -> Build:
    if not rules.in_force.has_builds:
        raise _refusal("Nobody builds in this game.")
    given, values = _object(data, "A build", Build._fields), rules.in_force.values
    value = _number(given.get("value"), "A build's value", 1, rules.highest_value)
    cards = _cards(given.get("cards"), "A build's cards")
    if cards.bit_count() < 2:
        raise _refusal("A build holds at least two cards.")
    if cards & values.valueless or not splits(cards, value, values.high_aces):
        raise _refusal(f"{' '.join(write_cards(cards))} don't make a build of {value}.")
    return Build(value, cards, read_seat(given.get("owner"), "A build's owner", rules))


def _check_playable(state: State) -> None:
    seen = 0
    built = (build.cards for build in state.builds)
    for cards in (*state.hands, state.loose, *built, *state.stock, *state.piles):
        if cards & seen:
            raise _refusal(f"{write_card(next(each(cards & seen)))} is listed twice.")
        seen |= cards

    for seat, hand in enumerate(state.hands):
        owned = [build.value for build in state.builds if build.owner == seat]
        if value := duties.unanswered(state.rules, hand, owned):
            raise _refusal(f"Seat {seat} owns a build of {value} but has no card to capture it.")

    if not state.hands[state.turn] and (state.stock or any(state.hands)):
        raise _refusal(f"It is seat {state.turn}'s turn, but that hand is empty.")


def _object(data: object, name: str, known: tuple[str, ...]) -> dict[str, Any]:
    if not isinstance(data, dict):
        raise _refusal(f"{name} must be an object.")
    for field in data:
        if field not in known:
            raise _refusal(f"{name} has no field called {quoted(field)}.")
    return data


def _list(data: object, name: str) -> list[object]:
    if not isinstance(data, list):
        raise _refusal(f"{name} must be a list.")
    return data


def _row(data: object, name: str, length: int, read: Callable[[object, str], T]) -> tuple[T, ...]:
    items = _list(data, name)
    if len(items) != length:
        raise _refusal(f"{name} must have {length} entries under these rules, not {len(items)}.")
    return tuple(read(item, f"Each entry of {name}") for item in items)


def _cards(data: object, name: str) -> int:
    return parse_cards(_list(data, name))


def _count(data: object, name: str) -> int:
    return _number(data, name, 0, _MAX_COUNT)


def _number(data: object, name: str, least: int, most: int) -> int:
    if type(data) is not int or not least <= data <= most:
        raise _refusal(f"{name} must be a whole number from {least} to {most}.")
    return data


def _refusal(message: str) -> BadPosition:
    return BadPosition("bad_position", message)
