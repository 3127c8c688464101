import pytest

from game.models import Match
from tests.matches import guest_of, play_to, start, won_by
from tests.pages import visit

pytestmark = pytest.mark.django_db


def finished(client, winner, level, **settings):
    match = start(guest_of(client), levels=(level,), **settings)
    play_to(match, choose=won_by(winner))
    return match


def test_a_win_leads_on_to_the_next_level_under_the_same_rules(client):
    match = finished(client, 0, "casual", royal=True, target=1)
    visit(client, match).press(client, "Try Strong")
    following = Match.objects.exclude(id=match.id).get()
    assert (following.rules, following.seats.last().level) == (match.rules, "strong")


@pytest.mark.parametrize(("winner", "level"), [(1, "casual"), (0, "expert")])
def test_a_loss_or_the_top_level_leads_to_a_rematch(client, winner, level):
    page = visit(client, finished(client, winner, level, target=1))
    assert "Try" not in page.text
    assert "button--primary" in page.button("Rematch")["class"]


def test_the_result_has_each_round_and_the_prizes_as_cards(client):
    match = finished(client, 0, "casual")
    page, points = visit(client, match), [round_.points[0] for round_ in match.rounds.all()]
    assert f"You{''.join(map(str, points))}{sum(points)}" in page.text
    assert "10 of diamonds, Big Cassino" in page.values("aria-label")
    assert not page.values("data-card")
