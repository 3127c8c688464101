from tests.engine.tables import after, listed, position, refusal

EIGHT = [(8, "5H 3C", 0)]


def test_an_owner_may_not_trail():
    assert refusal(position("8S 4H / KC KD", builds=EIGHT), "trail 4H")[0] == "owner_cannot_trail"


def test_an_owner_keeps_the_capturing_card():
    state = position("8S 4H / KC KD", "8D", EIGHT)
    assert refusal(state, "capture 8S 8D") == ("build_stranded", "Keep an 8 for your build.")


def test_a_second_card_of_the_value_is_free():
    assert "capture 8S 8D" in listed(position("8S 8H / KC KD", "8D", EIGHT))


def test_the_last_capturing_card_takes_all_of_its_owners_builds():
    state = position("8S / KC", builds=[*EIGHT, (8, "6D 2D", 0)])
    assert listed(state) == {"capture 8S 2D 3C 5H 6D"}


def test_the_card_about_to_be_drawn_does_not_count():
    state = position("8S 4H / KC KD", "8D", EIGHT, stock="8C 2C", rules={"draw": True})
    assert refusal(state, "capture 8S 8D")[0] == "build_stranded"


def test_duties_end_when_someone_else_raises():
    state = position("8S 4H / AC 9D", builds=EIGHT, turn=1)
    assert "trail 8S" in listed(after(state, "build 9 AC 5H 3C"))


def test_a_partners_card_answers_for_nothing():
    state = position("3D 2S / KC KD / 8H 2C / QC QD", builds=[(8, "5H 3C", 2)], loose="5C")
    state = state._replace(rules=state.rules.from_dict({"players": 4, "partners": True}))
    assert refusal(state, "build 8 3D 5C 5H 3C")[0] == "no_capturing_card"
    assert "trail 3D" in listed(state)


def test_a_strict_owner_may_raise_but_not_look_away():
    state = position("8S AH 9S KH / KC QD QC QS", "KD", EIGHT, rules={"strict_builds": True})
    assert listed(state) == {"capture 8S 3C 5H", "build 9 AH 3C 5H"}
    assert refusal(state, "capture KH KD")[0] == "build_neglected"
