"""Reading a match record from a file that anyone may have written."""

import json
from collections import Counter
from typing import Any, BinaryIO, NamedTuple, TypeVar

from game.engine import BadRules, Rules
from game.engine.errors import quoted
from game.records import FORMAT

# The longest match, indented widely and saved as UTF-16, is well under this.
MAX_MEGABYTES = 4
MAX_BYTES = MAX_MEGABYTES << 20

T = TypeVar("T")

_KINDS = {dict: "an object", list: "a list", str: "text", int: "a whole number"}


class BadRecord(Exception):
    """A file that is not a match record, so there is nothing to replay."""


class RecordedRound(NamedTuple):
    dealer: int
    deck: list[str]
    moves: list[str]
    points: list[int] | None


class Record(NamedTuple):
    """What a match claims. Only its shape has been checked."""

    rules: Rules
    seal: str
    secret: str
    cut: str
    cuts: list[str]
    """By seat, and blank where no person sat."""
    rounds: list[RecordedRound]
    winner: int | None
    forfeited_by: int | None
    is_rated: bool


def read_record(file: BinaryIO) -> Record:
    data = _checked(_parse(file.read(MAX_BYTES + 1)), dict, "The record")
    if _field(data, "format", int) != FORMAT:
        raise BadRecord(f"Only format {FORMAT} is known, not {quoted(data['format'])}.")
    if "secret" not in data:
        raise BadRecord("The record has no secret. Download it again once the match is over.")
    try:
        rules = Rules.from_dict(_field(data, "rules", dict))
    except BadRules as error:
        raise BadRecord(error.message) from error
    seats, rounds = _items(data, "seats", dict), _items(data, "rounds", dict)
    return Record(
        rules=rules,
        seal=_field(data, "seal", str),
        secret=_field(data, "secret", str),
        cut=_field(data, "cut", str),
        cuts=[_checked(seat.get("cut", ""), str, "A seat's cut") for seat in seats],
        rounds=[_round(round_, f"Round {number}") for number, round_ in enumerate(rounds, 1)],
        winner=_number_or_none(data, "winner"),
        forfeited_by=_number_or_none(data, "forfeited_by"),
        is_rated=data.get("rated") is True,
    )


def _number_or_none(data: dict[str, Any], name: str) -> int | None:
    return None if data.get(name) is None else _field(data, name, int)


def _parse(content: bytes) -> object:
    if len(content) > MAX_BYTES:
        raise BadRecord(f"The file is over {MAX_MEGABYTES} MB, and no record is that large.")
    try:
        # Given bytes, this reads UTF-8, UTF-16 and UTF-32, with or without a byte-order mark.
        return json.loads(content, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        raise BadRecord(f"The file is not JSON. {error}.") from error
    except UnicodeDecodeError as error:
        raise BadRecord("The file is not Unicode text. Save it as UTF-8.") from error
    except RecursionError as error:
        raise BadRecord("The file is nested too deeply to be a record.") from error
    except ValueError as error:
        raise BadRecord("The file holds a number that is too long to read.") from error


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """With a key given twice, a person might read one value while the other is checked."""
    data = dict(pairs)
    if len(data) < len(pairs):
        ((key, _),) = Counter(key for key, _ in pairs).most_common(1)
        raise BadRecord(f"The key {quoted(key)} is given twice.")
    return data


def _round(data: dict[str, Any], owner: str) -> RecordedRound:
    return RecordedRound(
        dealer=_field(data, "dealer", int, owner),
        deck=_items(data, "deck", str, owner),
        moves=_items(data, "moves", str, owner),
        points=None if data.get("points") is None else _items(data, "points", int, owner),
    )


def _field(data: dict[str, Any], key: str, kind: type[T], owner: str = "The record") -> T:
    if key not in data:
        raise BadRecord(f'{owner} has no "{key}".')
    return _checked(data[key], kind, f'{owner}\'s "{key}"')


def _items(data: dict[str, Any], key: str, kind: type[T], owner: str = "The record") -> list[T]:
    what = f'{owner}\'s "{key}": each item'
    return [_checked(item, kind, what) for item in _field(data, key, list, owner)]


def _checked(value: object, kind: type[T], what: str) -> T:
    # To Python true is a number, and half of a surrogate pair is text, though it has no digest.
    if not isinstance(value, kind) or isinstance(value, bool):
        raise BadRecord(f"{what} must be {_KINDS[kind]}, not {quoted(value)}.")
    if isinstance(value, str) and value.encode(errors="replace").decode() != value:
        raise BadRecord(f"{what} is not valid Unicode.")
    return value
