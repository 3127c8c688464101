import pytest

from tests.languages import pseudo


@pytest.fixture(scope="session")
def pseudo_locale(tmp_path_factory):
    folder = tmp_path_factory.mktemp("locale")
    pseudo.write_catalogue(folder)
    return folder


@pytest.fixture
def _pseudo_language(settings, pseudo_locale):
    """Added as any language is: with a catalogue, its formats and a line in the settings."""
    settings.LOCALE_PATHS = [*settings.LOCALE_PATHS, pseudo_locale]
    settings.LANGUAGES = [*settings.LANGUAGES, (pseudo.CODE, "Pseudo")]
    settings.FORMAT_MODULE_PATH = [settings.FORMAT_MODULE_PATH, "tests.languages.formats"]
