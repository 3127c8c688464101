"""The catalogues are whole and up to date, and each way of not being so is found."""

from gettext import GNUTranslations
from pathlib import Path

import allauth
import django
import pytest
from babel.messages import Catalog

from translations import catalogues
from translations.checks import REWORDED, faults
from translations.extraction import extracted

GREETING, CARDS = "Hello <b>%(name)s</b>", ("One card", "%(count)d cards")
RANK = "Take the {rank:rank}"
SPANISH = {
    GREETING: "Hola, <b>%(name)s</b>",
    CARDS: ("Una carta", "%(count)d cartas"),
    RANK: "Llévate {rank:a rank}",
}


@pytest.fixture(scope="module")
def source():
    return extracted()


@pytest.mark.parametrize("locale", catalogues.po_files())
def test_a_catalogue_has_no_fault(locale, source):
    found = list(map(str, faults(catalogues.po_files()[locale], source)))
    assert not found, "\n".join(["Run `make messages`, and mend these:", *found])


def test_the_messages_that_are_reworded_are_still_djangos_or_allauths(source):
    theirs = set()
    for package in (django, allauth):
        for path in Path(package.__file__).parent.glob("**/locale/??/LC_MESSAGES/django.mo"):
            with path.open("rb") as file:
                keys = vars(GNUTranslations(file))["_catalog"]
            theirs |= {key if isinstance(key, str) else key[0] for key in keys}
    ours = [one.id for one in source if REWORDED in dict(one.locations)]
    assert ours
    assert {one if isinstance(one, str) else one[0] for one in ours} - theirs == set()


def catalogue_of(messages, **options):
    catalog = Catalog("es", fuzzy=False)
    catalog.mime_headers = [("Plural-Forms", "nplurals=2; plural=(n != 1);")]
    for english, spanish in messages.items():
        catalog.add(english, spanish, **options)
    return catalog


@pytest.fixture
def po(tmp_path):
    path = tmp_path / "django.po"
    catalogues.write(path, catalogue_of(SPANISH))
    return path


def kinds(po, messages=SPANISH):
    return [fault.kind for fault in faults(po, catalogue_of(dict.fromkeys(messages)))]


def test_a_sound_catalogue_passes(po):
    assert kinds(po) == []


@pytest.mark.parametrize(
    ("english", "spanish", "kind"),
    [
        (GREETING, "", "not translated"),
        (CARDS, ("Una carta", ""), "not translated"),
        (GREETING, "Hola, <b></b>", "placeholders differ"),
        (GREETING, "Hola, <b>%(nombre)s</b>", "placeholders differ"),
        (GREETING, "Hola, <b>%(name)d</b>", "placeholders differ"),
        (GREETING, "Hola al 100%, <b>%(name)s</b>", "placeholders differ"),
        (CARDS, ("Una carta", "Cartas"), "placeholders differ"),
        (RANK, "Llévate {número:rank}", "placeholders differ"),
        (RANK, "Llévate {rank:rank", "placeholders differ"),
        (GREETING, "Hola, <b>%(name)s", "HTML differs"),
        (GREETING, 'Hola, "<b>%(name)s</b>"', "HTML differs"),
    ],
)
def test_a_bad_translation_is_found(po, english, spanish, kind):
    catalogues.write(po, catalogue_of(SPANISH | {english: spanish}))
    assert kinds(po) == [kind]


def test_a_change_to_the_source_is_found(po):
    assert kinds(po, [*SPANISH, "Goodbye"]) == ["not in the catalogue"]
    assert kinds(po, [GREETING, CARDS]) == ["no longer used"]
    assert kinds(po, [GREETING, RANK, (CARDS[0], "%(count)d more")]) == ["not in the catalogue"]
    assert kinds(po, [*SPANISH, "%s won"]) == ["a placeholder has no name"]


def test_a_reworded_message_is_fuzzy_until_it_is_looked_at(po):
    reworded = ["Hello there <b>%(name)s</b>", CARDS, RANK]
    catalogues.write(po, catalogues.updated(po, "es", catalogue_of(dict.fromkeys(reworded))))
    assert kinds(po, reworded) == ["fuzzy"]
    assert catalogues.read(po)[reworded[0]].string == SPANISH[GREETING]


def test_a_catalogue_that_was_edited_and_not_compiled_is_found(po):
    po.write_text(po.read_text().replace("Hola", "Saludos"))
    assert kinds(po) == ["the .mo is out of date"]
    po.with_suffix(".mo").unlink()
    assert kinds(po) == ["the .mo is out of date"]
    po.unlink()
    assert kinds(po) == ["no catalogue"]


def test_a_new_language_starts_with_every_message_and_its_own_plurals(tmp_path):
    po = tmp_path / "pl/LC_MESSAGES/django.po"
    catalogues.write(po, catalogues.updated(po, "pl", catalogue_of(dict.fromkeys(SPANISH))))
    assert kinds(po) == ["not translated"] * len(SPANISH)
    assert catalogues.read(po)[CARDS[0]].string == ("", "", "")


def test_messages_are_extracted_from_python_and_templates(tmp_path):
    files = {
        "game/a.py": 'from x import gettext as _\n_("One")\npgettext_lazy("verb", "Deal")',
        "templates/a.html": '<p>\n  {% translate "Two" %}\n    {{ day|date:_("j M") }}\n'
        "{% blocktranslate count n=n %}A card{% plural %}{{ n }} cards{% endblocktranslate %}",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir()
        (tmp_path / name).write_text(text)
    assert {(one.context, one.id) for one in extracted(tmp_path) if one.id} == {
        *((None, "One"), ("verb", "Deal"), (None, "Two"), (None, "j M")),
        (None, ("A card", "%(n)s cards")),
    }
