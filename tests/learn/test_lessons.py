import pytest
from django.test import Client
from django.urls import reverse

from accounts.models import User
from game import engine
from game.lessons import BASICS, lessons
from game.models import LessonDone, Match
from tests.pages import Page, visit
from tests.users import sign_in, sign_up, signed_in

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
        assert {*step.solutions, *step.replies} <= set(engine.legal_moves(step.state))
        assert not set(step.solutions) & set(step.replies)
    take(client, lesson)
    assert f"{lesson.title} ✓ Done" in visit(client, "/learn/lessons/").text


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


@pytest.mark.parametrize("path", ["nothing/1", "match/0", "match/3"])
def test_a_missing_step_is_not_found(client, path):
    assert client.get(f"/learn/{path}/").status_code == 404


def done_by(client):
    return visit(client, "/learn/lessons/").text.count("✓ Done")


@pytest.fixture(params=["guest", "user"])
def learner(request, client, user):
    return client if request.param == "guest" else signed_in(user)


def test_a_lesson_is_done_once_every_step_is_solved_in_any_order(learner):
    page = solve(learner, visit(learner, "/learn/build/3/"))
    assert "Solve step 1 too" in page.text
    assert "/learn/build/1/" in page.values("href")
    solve(learner, visit(learner, "/learn/build/1/"))
    assert "Solve step 2 too" in solve(learner, visit(learner, "/learn/build/3/")).text
    assert done_by(learner) == 0

    solve(learner, visit(learner, "/learn/build/2/"))
    assert done_by(learner) == 1
    assert "Solve step" not in solve(learner, visit(learner, "/learn/build/3/")).text


def test_a_lesson_begun_as_a_guest_is_finished_on_another_device(client):
    take(client, lessons()["match"])
    solve(client, visit(client, "/learn/sums/1/"))
    sign_up(client)
    phone = Client()
    sign_in(phone)
    solve(phone, visit(phone, "/learn/sums/2/"))
    assert done_by(client) == done_by(phone) == 2


def test_progress_that_names_only_whole_lessons_still_counts(learner, user):
    learner.cookies["lessons"] = "match=1&sums=1&nonsense=1"
    LessonDone.objects.bulk_create(LessonDone(user=user, lesson=slug) for slug in ("match", "sums"))
    assert "Solve step" not in solve(learner, visit(learner, "/learn/sums/2/")).text
    assert done_by(learner) == 2


def test_a_second_account_in_one_browser_starts_afresh(client):
    take(client, lessons()["match"])
    client.post(reverse("preferences"), {"theme": "dark"})
    sign_up(client)
    assert (done_by(client), visit(client, "/").values("data-theme")) == (1, ["dark"])

    # The session ends without a sign-out, as it does when the password is changed elsewhere.
    del client.cookies["sessionid"]
    sign_up(client, "bea")
    assert (done_by(client), User.objects.get(username="bea").preferences) == (0, {})


def test_signing_out_clears_what_an_earlier_sign_in_left_in_the_browser(user):
    client = signed_in(user)
    client.cookies["lessons"] = "match=1"
    client.post(reverse("account_logout"))
    assert done_by(client) == 0


@pytest.mark.parametrize(
    ("step", "move", "reply"),
    [
        ("multiple/2", "build 6 5D AC", "That makes a second build"),
        ("multiple/2", "capture 6S 2C 4H", "Taking it now is legal"),
        ("trail/2", "build 10 AH 9H", "That build is legal"),
        ("trail/2", "trail AH", "That card is worth points"),
    ],
)
def test_the_reply_fits_the_move(client, step, move, reply):
    assert reply in Page(client.post(f"/learn/{step}/", {"offer": move})).text


def test_a_half_done_lesson_says_so_and_goes_on_from_its_first_unsolved_step(client):
    lesson = next(iter(lessons().values()))
    first, second = (reverse("lesson", args=[lesson.slug, number]) for number in (1, 2))
    solve(client, visit(client, first))
    page = visit(client, reverse("lessons"))
    assert f"1 of {len(lesson.steps)} steps" in page.text
    assert "Carry on" in page.text
    assert (first in page.values("href"), page.values("href").count(second)) == (False, 2)
