"""What the page offers again from the last match, kept as the form's own names and values."""

from collections.abc import Mapping

from game.engine import Rules
from game.games import game_names, game_of, games_abroad, preset_of
from game.pages.setup.forms import last_name_of
from game.pages.setup.new_match.forms import HERE_NAMES, SEAT_NAMES, NewMatchForm
from game.pages.setup.new_match.rules import RULE_NAMES, field_values
from game.players import Player
from game.services.matches.starting import HERE, OPEN

_FIRST_GAME = "classic"
_BESIDE_RULES = (*SEAT_NAMES, *HERE_NAMES, "name", "hints_allowed", "when", "idle_limit")


def to_remember(form: NewMatchForm) -> dict[str, str]:
    rules = Rules.from_dict(form.settings)
    game = game_of(rules)
    usual = preset_of(game).as_dict() | {"target": rules.usual_target}
    own = {name: value for name, value in rules.as_dict().items() if value != usual[name]}
    rest = {name: form[name].data for name in _BESIDE_RULES if form[name].data}
    return {"game": game} | field_values(own) | rest


def to_ask_again(form: NewMatchForm) -> dict[str, str]:
    """An invitation is never remembered, so a link has to carry it."""
    if OPEN not in form.levels:
        return {}
    seats = dict(zip(SEAT_NAMES, form.levels, strict=False))
    return seats | ({"listed": "on"} if form.cleaned_data["listed"] else {})


def recalled(
    cookie: dict[str, str], *, player: Player, asked: Mapping[str, str], rules: Rules | None = None
) -> NewMatchForm:
    """A valid form, whatever the cookie holds. A link may have `asked` for some of its choices."""
    values = {name: cookie.get(name, "") for name in (*RULE_NAMES, *_BESIDE_RULES)}
    values["game"] = cookie["game"] if cookie.get("game") in game_names() else _FIRST_GAME
    values["name"] = last_name_of(player) or values["name"]

    # An invitation is asked for each time, and extra seats return only with a game named for them.
    values |= {name: "" for name in SEAT_NAMES if values[name] == OPEN}
    if asked.get("game") in game_names() and asked["game"] != values["game"]:
        values |= dict.fromkeys(RULE_NAMES, "") | {"game": asked["game"]}
    if "rated" in asked and player.user_id:
        values |= dict.fromkeys(RULE_NAMES, "") | {"game": _FIRST_GAME, "rated": "on"}
        values |= {name: "" for name in SEAT_NAMES if values[name] == HERE}
    if "level" in asked:
        values["seat_1"] = asked["level"]
    if "listed" in asked:
        values |= dict.fromkeys(SEAT_NAMES, OPEN) | {"listed": "on"}
    if "friend" in asked:
        values["seat_1"] = OPEN
    values |= {name: asked[name] for name in SEAT_NAMES if name in asked}
    form = NewMatchForm(values, player=player)
    values |= dict.fromkeys(form.errors, "")
    most_players = 4 if values["game"] in games_abroad() else preset_of(values["game"]).players
    if form.rules is None or form.rules.players > most_players:
        values |= dict.fromkeys(("players", "partners", "target"), "")
    if rules:
        values |= {"game": game_of(rules)} | field_values(rules.as_dict())
    return NewMatchForm(values, player=player)
