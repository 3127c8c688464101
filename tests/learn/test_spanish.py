import re

import pytest
from django.urls import reverse
from django.utils import translation

from game.lessons import lessons
from tests.conftest import DEAL
from tests.learn.puzzles import PUZZLE, fields_of, mistake_in, url_of
from tests.matches import guest_of, start
from tests.pages import Page, visit

pytestmark = pytest.mark.django_db

BUTTONS = {"Capture": "Capturar", "Build": "Formar", "Trail": "Tirar"}


def test_a_translated_lesson_names_the_same_cards_and_the_buttons_as_they_read():
    steps = [step for lesson in lessons().values() for step in lesson.steps]
    texts = [text for s in steps for text in (s.task, s.otherwise, s.praise, *s.replies.values())]
    for text in texts:
        with translation.override("es"):
            translated = translation.gettext(text)
            pressed = [translation.gettext(name) for name in re.findall(r"press ([A-Z]\w+)", text)]
        assert translated != text
        assert set(re.findall(r"\w+[♠♥♦♣]", translated)) == set(re.findall(r"\w+[♠♥♦♣]", text))
        assert re.findall(r"presiona (\w+)", translated) == pressed


def test_a_lesson_is_taught_in_each_readers_language(client, spanish):
    assert "Captura una igual" in visit(spanish, "/learn/lessons/").text
    page = visit(spanish, "/learn/match/1/")
    assert "Tu 7♠ ya está elegido" in page.text
    assert "Elige también el 7♥" in page.press(spanish, "Tirar", card="7S").text
    solved = page.press(spanish, "Capturar", card="7S", table="7H")
    assert "Las dos van a tus capturas" in solved.text
    assert "With your 7♠ chosen" in visit(client, "/learn/match/1/").text


def test_a_puzzle_is_explained_in_spanish(spanish):
    page = visit(spanish, url_of(PUZZLE))
    for move in PUZZLE.line[::2]:
        page = page.press(spanish, BUTTONS[move.kind.title()], **fields_of(move))
        if any(button["text"] == "Continuar" for button in page.buttons):
            page = page.press(spanish, "Continuar")
    assert "que es lo mejor posible" in page.text
    assert "La jugada obvia" in page.text
    assert "You" not in page.text


def test_a_mistake_gives_minas_reasons_in_spanish(client, spanish):
    def remark(reader, **data):
        url = reverse("puzzle-mistake", args=[mistake.id])
        return re.search(r"</h2>\s*<p>(.*?)</p>", Page(reader.post(url, data)).markup)[1]

    mistake = mistake_in(start(guest_of(client), deal=DEAL))
    spanish.cookies = client.cookies
    for data in ({"action": "trail", "card": "TD"}, {"show": "on"}):
        said = [re.sub(r"<[^>]*>", "", remark(reader, **data)) for reader in (client, spanish)]
        assert said[0] != said[1]
