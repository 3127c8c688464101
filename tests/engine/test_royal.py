from tests.engine.tables import after, listed, position, refusal

ROYAL = {"royal": True}


def test_court_cards_build():
    state = after(position("2H KS / 2C 3C", "JD", rules=ROYAL), "build 13 2H JD")
    assert state.builds[0].value == 13


def test_an_ace_lists_each_capture_once():
    state = position("AS / KC", "AH KH", rules=ROYAL)
    assert listed(state) == {"trail AS", "capture AS AH", "capture AS AH KH"}


def test_aces_can_be_built_as_ones_or_fourteens():
    state = position("AS AC / KC KD", "AH", rules=ROYAL)
    assert {"build 1 AS AH", "build 14 AS AH"} <= listed(state)
    assert not after(state, "build 14 AS AH").builds[0].is_single


def test_an_ace_raises_by_one():
    state = position("AS AC / KC KD", builds=[(13, "7H 6H", 1)], rules=ROYAL)
    assert after(state, "build 14 AS 7H 6H").builds[0].is_single


def test_an_ace_takes_one_value_at_a_time():
    state = position("AS / AC", "8D 6H", [(1, "AH AD", 1)], rules=ROYAL)
    assert refusal(state, "capture AS AH AD 8D 6H")[0] == "wrong_build_value"


def test_one_ace_cannot_answer_twice():
    state = position("AS 7H / KC KD", "7D", [(1, "AH AD", 0)], rules=ROYAL)
    assert refusal(state, "build 14 7H 7D")[0] == "one_ace_two_builds"


def test_a_failed_ace_capture_is_explained_as_fourteen():
    state = position("AS / KC", "8D 5H", rules=ROYAL)
    assert refusal(state, "capture AS 8D 5H")[1] == "8♦ and 5♥ don't add up to 14."
