"""A name is shown to readers of every language."""

import pytest
from django.core.exceptions import ValidationError
from django.utils import translation

from game.models import Seat
from game.names import shown_name, validate_name
from game.records import record_of
from tests.matches import guest_with, start


@pytest.mark.parametrize("language", ["en", "es"])
@pytest.mark.parametrize("name", ["Tú", "Invitado 2", "Guest", "Moderadora Ana", "Mina experta"])
def test_no_name_passes_for_the_sites_in_any_language(language, name):
    with translation.override(language), pytest.raises(ValidationError):
        validate_name(name)


@pytest.mark.parametrize(
    ("stored", "shown"),
    [
        ("Guest", "Invitado"),
        ("Guest 2", "Invitado 2"),
        ("Player 17", "Jugador 17"),
        ("Gary Player", "Gary Player"),
        ("Guesthouse", "Guesthouse"),
    ],
)
def test_only_names_that_the_site_gave_are_translated(stored, shown):
    with translation.override("es"):
        assert shown_name(stored) == shown


def test_what_is_stored_or_recorded_is_in_no_readers_language(db):
    with translation.override("es"):
        match = start(guest_with("a"))
        record = record_of(match)
    assert record == record_of(match)
    assert Seat.objects.get(number=0).name == "Guest"
