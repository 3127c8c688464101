"""Unmarked text where a walk can't see it: in a branch that it didn't take, or in a script."""

import re

import pytest
from django.template.base import Lexer, TokenType

from tests.languages.pseudo import Reader
from tests.languages.sources import players_templates
from translations.extraction import ROOT

# Comments are matched only so that their quotes are passed over.
STRING = re.compile(r"""//.*|/\*[\s\S]*?\*/|(["'`])((?:\\.|(?!\1)[^\\\n])*)\1""")
SENTENCE = re.compile(r"\b[A-Z][a-z]+ [a-z$]|[a-z]{2}[.!?…]$")
# These blocks hold the names of classes.
CLASSES = re.compile(r"\{% block (?:width|kind|surface) %\}.*?\{% endblock %\}")
ONLY_ATTRIBUTES = {"table/_polling.html"}


def unmarked_in(template):
    """What is left once its tags, variables and marked blocks are taken out."""
    left, is_marked = [], False
    for token in Lexer(CLASSES.sub("", template)).tokenize():
        if token.token_type is TokenType.TEXT:
            left.append("" if is_marked else token.contents)
        elif found := re.match(r"(end)?(blocktranslate|comment)\b", token.contents):
            is_marked = not found[1]
        else:
            left.append(" ")
    return Reader("".join(left)).faults


def sentences_in(script):
    return [found[2] for found in STRING.finditer(script) if SENTENCE.search(found[2] or "")]


def test_no_template_has_unmarked_text():
    faults = {name: unmarked_in(text) for name, text in players_templates().items()}
    assert {
        name: found for name, found in faults.items() if found and name not in ONLY_ATTRIBUTES
    } == {}


def test_no_script_has_a_sentence():
    scripts = [path for path in ROOT.glob("static/js/**/*.js") if "admin" not in path.parts[-2]]
    assert scripts
    assert [(path.name, one) for path in scripts for one in sentences_in(path.read_text())] == []


def test_text_is_found_in_any_branch():
    template = "{% if a %}{% blocktranslate %}Won{% endblocktranslate %}{% else %}Lost{% endif %}"
    assert unmarked_in(template) == {"unmarked text: Lost"}


@pytest.mark.parametrize("sentence", ["Your turn", "Copied.", "Round ${round} is sound"])
def test_a_sentence_is_found_in_a_script(sentence):
    script = f'// It is "Not this".\nif (key === "Enter") say(`{sentence}`);'
    assert sentences_in(script) == [sentence]
