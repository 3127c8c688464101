import pytest
from django.test import Client
from django.urls import reverse

from game import engine
from game.lessons import BASICS, lessons
from game.models import Match
from tests.pages import Page, visit
from tests.users import sign_in, sign_up

pytestmark = pytest.mark.django_db


def solve(client, page):
    page = page.press(client, "Clear Selection")
    page = visit(client, f"{page.path}?show")
    (suggested,) = [button for button in page.buttons if "data-suggested" in button]
    return page.press(client, suggested)


def take(client, lesson):
    for number, step in enumerate(lesson.steps, start=1):
        page = solve(client, visit(client, reverse("lesson", args=[lesson.slug, number])))
        assert step.praise in page.text
    return page


@pytest.mark.parametrize("lesson", lessons().values(), ids=lambda lesson: lesson.slug)
def test_every_lesson_can_be_solved(client, lesson):
    for step in lesson.steps:
        assert set(step.solutions) <= set(engine.legal_moves(step.state))
    take(client, lesson)
    assert f"{lesson.title} ✓ Done" in visit(client, "/learn/").text


@pytest.mark.parametrize(
    ("table", "reason"),
    [(["6H"], "6♥ doesn't make 8."), (["8D"], "Legal, but there was more to take.")],
)
def test_a_wrong_try_is_explained(client, table, reason):
    response = client.post("/learn/sets/1/", {"card": "8S", "table": table, "action": "capture"})
    assert reason in Page(response).text
    assert Page(response).selected == {"8S", *table}


def test_help_fades(client):
    assert visit(client, "/learn/sums/1/").markup.count("is-pointed") == 3
    assert "is-pointed" not in visit(client, "/learn/sums/2/").markup


def test_the_basics_lead_into_a_match_with_the_beginner(client):
    assert "New to Cassino?" in visit(client, "/").text
    for lesson in list(lessons().values())[:BASICS]:
        page = take(client, lesson)
    assert "New to Cassino?" not in visit(client, "/").text
    assert page.press(client, "Play").phase == "your-turn"
    assert Match.objects.get().seats.last().level == "beginner"


def test_progress_follows_a_guest_into_an_account(client):
    take(client, lessons()["match"])
    sign_up(client)
    take(client, lessons()["sums"])
    phone = Client()
    sign_in(phone)
    assert visit(phone, "/learn/").text.count("Done") == 2


@pytest.mark.parametrize("path", ["nothing/1", "match/0", "match/3"])
def test_a_missing_step_is_not_found(client, path):
    assert client.get(f"/learn/{path}/").status_code == 404
