"""Near misses and nonsense, sent with a valid ply or token so that they reach the move's forms."""

from collections import Counter
from functools import partial
from random import Random

import pytest
from django.urls import reverse

from game import engine
from game.engine import DECK, PRESETS, IllegalMove
from game.engine.cards import each
from game.lessons import lessons
from game.mina.advice.review import Grade
from game.models import Review
from game.pages.table import forms
from game.pages.table.presenters import preview
from game.pages.table.preview_tokens import make_token
from tests.fuzzing.nonsense import NONSENSE, stored
from tests.matches import guest_of, play_to, start, state_of
from tests.pages import HTMX, post
from tests.review.reviews import abandon

pytestmark = pytest.mark.django_db


def count_refusals(monkeypatch, module, name):
    """What the engine goes on to refuse when this module asks it, by code."""
    ask, codes = getattr(module, name), Counter()

    def counted(*args):
        try:
            return ask(*args)
        except IllegalMove as refusal:
            codes[refusal.code] += 1
            raise

    monkeypatch.setattr(module, name, counted)
    return codes


@pytest.fixture
def refusals(monkeypatch):
    return count_refusals(monkeypatch, forms, "move_from")


def attempt(rng, view):
    """A legal move's fields, most often with one of them spoiled."""
    move = rng.choice(list(engine.legal_moves(view)))
    action = f"build {move.value}" if move.value else move.kind.value
    card, table = engine.write_card(move.card), engine.write_cards(move.taken)
    on_table = [*each(view.loose), *(one for build in view.builds for one in each(build.cards))]
    nearby = [engine.write_card(one) for one in [*on_table, rng.choice(DECK)]]
    spoilers = [
        {},
        {"card": engine.write_card(rng.choice(list(each(view.hand))))},
        {"card": rng.choice([*nearby, "", card.lower(), f" {card}", card * 2, [card, "ZZ"]])},
        {"table": rng.sample(nearby, rng.randint(0, min(3, len(nearby))))},
        {"table": [*table, rng.choice([*nearby, card])], "action": "capture"},
        {"table": [*table, rng.choice(nearby)], "action": "build"},
        {"action": rng.choice(["trail", "capture", "build", "Trail", "build 0", "build 15"])},
        {"action": f"build {rng.randint(1, 14)}"},
        {rng.choice(["card", "table", "action"]): rng.choice(NONSENSE)},
        {name: rng.choices(NONSENSE, k=2) for name in ("card", "table", "action")},
    ]
    return {"card": card, "table": table, "action": action} | rng.choice(spoilers)


def steps():
    for slug, lesson in lessons().items():
        for number, step in enumerate(lesson.steps, 1):
            view = engine.view_of(step.state, step.state.turn)
            yield reverse("lesson", args=[slug, number]), view


def answers(send, rng, url, view, count):
    """How often each status came back."""
    return Counter(
        send(url, attempt(rng, view), headers=rng.choice([HTMX, HTMX, {}])).status_code
        for _ in range(count)
    )


def assert_reached(statuses, refusals):
    assert statuses.keys() == {200, 422}
    assert len(refusals) >= 5, refusals
    # The rest were refused as unreadable, before the engine was asked.
    assert statuses[422] > refusals.total()


def seeded_match(client, rng, preset):
    match = start(guest_of(client), **PRESETS[preset].as_dict())
    match.rounds.update(deck=" ".join(map(engine.write_card, rng.sample(DECK, len(DECK)))))
    return match


def at_random(rng):
    return lambda view: rng.choice(list(engine.legal_moves(view)))


def test_the_table_plays_a_move_or_refuses_it_and_changes_nothing(client, refusals):
    rng, statuses = Random(1), Counter()
    for preset in PRESETS:
        match = seeded_match(client, rng, preset)
        state = state_of(match)
        for _ in range(10):
            while state.mover.number != 0:
                state = play_to(match, state.ply + 1, choose=at_random(rng))
            before, data = stored([match]), attempt(rng, state.replay.view())
            status = post(client, match, "move", ply=state.ply, **data).status_code
            statuses[status] += 1
            if status == 200:
                ply, state = state.ply, state_of(match)
                assert state.ply == ply + 1, data
            else:
                assert (status, stored([match])) == (422, before), data
    assert_reached(statuses, refusals)


def test_every_step_of_every_lesson(client, refusals):
    rng = Random(1)
    statuses = sum((answers(client.post, rng, *step, count=3) for step in steps()), Counter())
    assert_reached(statuses, refusals)


def test_an_analysis_changes_neither_the_match_nor_its_review(client, match, refusals):
    view = state_of(match).replay.view()
    grade = Grade(ply=0, seat=0, best=engine.parse_move("capture 8S 5H 3C 8D"), lead=-1, cost=2)
    seat = abandon(match, "trail TD").seats.first()
    Review.objects.create(seat=seat, next_ply=1, entries=[grade.as_dict()])
    before = stored([match]), list(Review.objects.values())

    url = reverse("analysis", args=[match.id, 0])
    send = partial(client.post, follow=True)
    assert_reached(answers(send, Random(1), url, view, count=30), refusals)
    assert (stored([match]), list(Review.objects.values())) == before


def test_the_preview_answers_any_selection(client, monkeypatch, django_assert_num_queries):
    refusals = count_refusals(monkeypatch, preview, "readings")
    rng, tones = Random(1), Counter()
    with django_assert_num_queries(0):
        for _, view in steps():
            for _ in range(6):
                data = attempt(rng, view) | {"token": make_token(view)}
                response = client.post("/preview/", data, headers=HTMX)
                assert response.status_code == 200, data
                tones[response.context["preview"].tone] += 1
    assert tones.keys() == {"plain", "ready", "warning"}
    assert len(refusals) >= 5, refusals
    assert tones["warning"] > refusals.total()
