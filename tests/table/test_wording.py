"""The engine's and Mina's sentences, as the pages write them in each language."""

import re
from itertools import permutations
from string import Formatter

import pytest
from django.conf import settings
from django.utils import translation

from game import engine
from game.engine import DECK, PRESETS, IllegalMove, parse_move, refusals
from game.engine.sentences import say
from game.engine.writer import ENGLISH
from game.mina.advice.findings import shortfalls
from game.mina.advice.hints import english
from game.mina.advice.merits import merits
from game.mina.advice.reasons import LONGEST, Reason
from game.mina.advice.review import drawbacks
from game.pages.setup.new_match.rules import RulesForm
from game.pages.table import house_rule_tips
from game.pages.table.shortcuts import letters
from game.wording.cards import card_name
from game.wording.sentences import advice_text, refusal_text
from game.wording.text import pair_name, you
from tests.mina.games import round_of, view

LANGUAGES = [code for code, _ in settings.LANGUAGES]
WORDINGS = {"refusals": refusals.WORDINGS, "hints": english.WORDINGS, "review": drawbacks.WORDINGS}
CAPTURE = parse_move("capture 8S 5H 3C")
# What each kind of placeholder is given. Every other kind takes a number.
EXAMPLES = {
    "move": CAPTURE,
    "cards": CAPTURE.taken,
    "every card": CAPTURE.taken,
    "sum": CAPTURE.taken,
    "either": (7, 8),
}
RANKS = ("rank", "a rank", "ranks")


def placeholders(*texts):
    return [(name, kind) for _, name, kind, _ in Formatter().parse("".join(texts)) if name]


def forms_of(original):
    return [original] if isinstance(original, str) else list(original)


def examples(wordings):
    """Each sentence, with one of everything and then with two."""
    for code, original in wordings.items():
        for number in (1, 2):
            named = placeholders(*forms_of(original))
            facts = {name: EXAMPLES.get(kind, number) for name, kind in named}
            yield say(code, **{"count": number} | facts)


def written(sentence, wordings=english.WORDINGS):
    if sentence.code in refusals.WORDINGS:
        return refusal_text(IllegalMove.of(sentence))
    return advice_text(Reason([[sentence]], wordings))


@pytest.mark.parametrize("wordings", WORDINGS.values(), ids=WORDINGS)
def test_in_english_the_pages_say_what_the_engine_and_mina_do(wordings):
    for sentence in examples(wordings):
        assert written(sentence, wordings) == ENGLISH.write(sentence, wordings)


@pytest.mark.parametrize("language", LANGUAGES[1:])
@pytest.mark.parametrize("wordings", WORDINGS.values(), ids=WORDINGS)
def test_every_translation_takes_its_facts_for_what_they_are(wordings, language):
    def meanings(*texts):
        kinds = dict.fromkeys(RANKS, "rank") | EXAMPLES
        return {(name, kinds.get(kind, "number")) for name, kind in placeholders(*texts)}

    with translation.override(language):
        for sentence in examples(wordings):
            forms = forms_of(wordings[sentence.code])
            translated = translation.ngettext(*forms, sentence.number) if forms[1:] else None
            assert meanings(translated or translation.gettext(forms[0])) <= meanings(*forms)
            assert written(sentence, wordings) != ENGLISH.write(sentence, wordings)
            assert not re.search(
                r"\b(ones?|twos?|aces?|cards?|and|or)\b", written(sentence, wordings)
            )


@pytest.mark.parametrize(
    ("sentence", "spanish"),
    [
        (say("which_build", values=(7, 8)), "puedes formar 7 u 8. Elige el número."),
        (say("which_build", values=(8, 9)), "puedes formar 8 o 9. Elige el número."),
        (say("build_stranded", value=12), "Guarda una reina para tu montón."),
        (say("build_stranded", value=14), "Guarda un as para tu montón."),
        (say("wins_points", count=2, points=1), "Ganas 2 cartas y 1 punto."),
        (say("no_split.groups", cards=CAPTURE.taken, value=6), "3♣ no se dividen en grupos de 6."),
    ],
)
def test_spanish_agrees_with_its_facts(sentence, spanish):
    with translation.override("es"):
        assert written(sentence).endswith(spanish)


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_sentence_of_a_hint_fits_a_phone(language):
    for replay in round_of(PRESETS["classic"], 3) + round_of(PRESETS["royal"], 3):
        seen = view(replay.state)
        for move, other in permutations(engine.candidate_moves(replay.state)[:3], 2):
            found = shortfalls(seen, other, move)
            against = [
                say(code, other=other, **facts) for code, facts in found if code in english.WORDINGS
            ]
            for sentence in [*merits(seen, move), *against]:
                with translation.override(language):
                    assert len(written(sentence)) <= LONGEST


def test_a_longer_language_falls_back_on_a_shorter_hint(monkeypatch):
    wins = say("wins_prizes", count=3, points=2, cards=engine.parse_card("TD"))
    fuller = [wins, say("wins_leftovers")]
    in_full = str(Reason([fuller], english.WORDINGS))
    monkeypatch.setattr("game.mina.advice.reasons.LONGEST", len(in_full))
    reason = Reason([fuller, [wins]], english.WORDINGS)
    assert advice_text(reason) == in_full
    with translation.override("es"):
        assert advice_text(reason) == "Ganas 3 cartas, con 2 puntos por 10♦."


def test_partners_are_joined_as_their_names_sound():
    assert pair_name("Inés", you()) == "You & Inés"
    with translation.override("es"):
        pairs = [pair_name(name, you()) for name in ("Inés", "Hilda", "Otto", "Hierro")]
    assert pairs == ["Tú e Inés", "Tú e Hilda", "Tú y Otto", "Tú y Hierro"]


def test_every_card_has_its_own_name_in_each_language():
    assert len({card_name(card) for card in DECK}) == len(DECK)
    assert card_name(engine.parse_card("QC")) == "queen of clubs"
    with translation.override("es"):
        assert len({card_name(card) for card in DECK}) == len(DECK)
        assert card_name(engine.parse_card("QC")) == "reina de tréboles"


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_shortcut_has_a_letter_of_its_own(language):
    with translation.override(language):
        own = list(letters().values())
    assert all(re.fullmatch("[A-Z]", letter) for letter in own)
    assert len(set(own)) == len(own)


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_tip_names_its_house_rule_as_the_new_match_page_does(language):
    fields = RulesForm.base_fields
    with translation.override(language):
        for rule, tip in house_rule_tips._TIPS.items():
            assert str(fields[rule].label) in str(tip)
        label, choice = fields["courts"].label, dict(fields["courts"].choices)["any"]
        assert f"{label}: {choice}" in str(house_rule_tips._ANY_COURTS_TIP)
