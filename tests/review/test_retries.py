import pytest

from game import engine
from game.mina.advice.review import Grade
from game.models import Review
from tests.learn.puzzles import BEST, make, mistake_in
from tests.matches import state_of
from tests.pages import HTMX, Page, visit
from tests.review.reviews import url


@pytest.fixture
def page(client, match):
    """You trailed Big Cassino with a capture on offer."""
    mistake_in(match)
    return visit(client, url(match, "review-retry", 0))


def test_the_table_shows_only_what_was_seen_and_only_for_ones_own_fault(client, match, page):
    assert set(page.values("data-card")) == {"8S", "3H", "KD", "TD", "5H", "3C", "8D", "JC"}
    assert page.selected == set()
    assert client.get(url(match, "review-retry", 1)).status_code == 404


def test_the_experts_move_is_accepted_and_nothing_is_written(client, match, page):
    before = list(Review.objects.values()), state_of(match).match.version
    page = make(client, page, BEST)
    assert "That’s the expert’s move" in page.text
    assert "Back to review" in page.text
    assert (list(Review.objects.values()), state_of(match).match.version) == before


def test_a_move_that_is_as_good_is_accepted(client, page):
    review = Review.objects.get()
    review.entries[0]["best"] = "trail KD"
    review.save()
    assert "That works" in make(client, page, BEST).text


def test_a_wrong_try_is_explained_and_may_be_followed_by_another(client, page):
    page = page.press(client, "Trail", card="8S")
    assert "Not quite You trailed 8♠. That costs about" in page.text
    assert page.phase == "your-turn"


@pytest.mark.parametrize(
    ("sent", "refusal"),
    [
        ({"action": "capture", "card": "8S", "table": "5H"}, "8"),
        ({"action": "trail", "card": "9C"}, "hand"),
        ({"action": "trail", "card": "ZZ"}, "Expected a card"),
        ({"card": "8S"}, "Choose Capture, Build or Trail"),
    ],
)
def test_an_illegal_try_is_refused(client, page, sent, refusal):
    response = client.post(page.path, sent, headers=HTMX)
    assert response.status_code == 422
    assert refusal in Page(response).markup.split("prompt__text--warning")[1].split("</p>")[0]


def test_a_selection_is_previewed(client, match, page):
    sent = {"card": "8S", "table": ["5H", "3C"]}
    assert "Capture 5♥+3♣" in Page(page.preview(client, **sent)).text


def test_the_better_move_is_shown_on_request(client, match, page):
    shown = visit(client, url(match, "review-better", 0)).elements
    picked = {one["data-card"] for one in shown if "is-selected" in one.get("class", "")}
    assert picked == set(engine.write_cards(BEST.cards))


def test_a_move_that_cost_only_the_match_is_not_said_to_cost_points(client, match, page):
    grade = Grade(ply=0, seat=0, best=BEST, lead=1, cost=0, is_decisive=True)
    Review.objects.update(entries=[grade.as_dict()])
    text = visit(client, url(match)).text
    assert "changes how the match ends. It is no worse for the round" in text
    assert "costs about" not in text
