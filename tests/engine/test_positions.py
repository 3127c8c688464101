import pytest

from game.engine import PRESETS, BadRules, CassinoError, Rules, read_position, write_position

HANDS = [["8S"], ["KC"]]


def test_only_the_hands_are_required():
    assert write_position(read_position({"hands": HANDS})) == {
        "rules": {
            "tradition": "american",
            "players": 2,
            "partners": False,
            "royal": False,
            "draw": False,
            "spades": "majority",
            "sweeps": True,
            "strict_builds": False,
            "full_captures": False,
            "courts": "one",
            "open_builds": False,
            "partner_builds": False,
            "cancel_sweeps": False,
            "count_out": False,
            "target": 21,
        },
        "hands": HANDS,
        "loose": [],
        "builds": [],
        "stock": [],
        "piles": [[], []],
        "sweeps": [0, 0],
        "last_capturer": None,
        "turn": 0,
        "dealer": 1,
        "scores": [0, 0],
    }


def build(value, cards, owner=0):
    return {"builds": [{"value": value, "cards": cards.split(), "owner": owner}]}


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"loose": ["8S"]}, "8S is listed twice"),
        ({"stock": ["2C", "2C"]}, "2C is listed twice"),
        ({"rules": {"players": 3}}, "hands must have 3 entries"),
        ({"rules": {"jokers": True}}, "no setting called 'jokers'"),
        ({"table": []}, "no field called 'table'"),
        (build(8, "5H 2C"), "don't make a build of 8"),
        (build(8, "8H"), "at least two cards"),
        (build(11, "5H 6C"), "from 1 to 10"),
        (build(8, "5H 3C", owner=1), "no card to capture it"),
        (build(8, "5H 3C", owner=2), "from 0 to 1"),
        ({"turn": True}, "turn must be a whole number"),
        ({"sweeps": [0, -1]}, "whole number"),
        ({"loose": "5H"}, "loose must be a list"),
        ({"hands": [[], ["KC"]]}, "that hand is empty"),
        ({"hands": [[], []], "stock": ["2C"]}, "that hand is empty"),
    ],
)
def test_a_position_that_cannot_be_played_is_refused(fields, words):
    with pytest.raises(CassinoError, match=words):
        read_position({"hands": HANDS} | fields)


@pytest.mark.parametrize(
    "settings",
    [
        *({"players": 5}, {"players": 2.0}, {"partners": True}, {"royal": 1}, {"spades": []}),
        *({"target": 0}, {"target": 501}, {"target": "21"}, {"target": True}),
    ],
)
def test_settings_that_make_no_game_are_refused(settings):
    with pytest.raises(BadRules):
        Rules.from_dict(settings)


def test_the_target_follows_the_spade_count():
    assert [PRESETS[name].target for name in ("classic", "spade-each", "spade")] == [21, 61, 121]
