"""A language's two files: the .po that a translator edits, and the .mo that Django reads."""

from io import BytesIO
from pathlib import Path

from babel.messages import Catalog, mofile, pofile
from django.conf import settings
from django.utils.translation import to_locale


def po_files() -> dict[str, Path]:
    """By locale, for each of the site's languages but the one that it is written in."""
    folder = Path(settings.LOCALE_PATHS[0])
    locales = [to_locale(code) for code, _ in settings.LANGUAGES if code != settings.LANGUAGE_CODE]
    return {locale: folder / locale / "LC_MESSAGES" / "django.po" for locale in locales}


def read(path: Path) -> Catalog:
    with path.open("rb") as file:
        return pofile.read_po(file, abort_invalid=True)


def updated(path: Path, locale: str, source: Catalog) -> Catalog:
    """The catalogue with the source's messages. A reworded one keeps its translation, as fuzzy."""
    catalog = read(path) if path.exists() else _empty(locale)
    catalog.update(source, update_creation_date=False)
    return catalog


def write(path: Path, catalog: Catalog) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        pofile.write_po(file, catalog, width=100, ignore_obsolete=True, include_lineno=False)
    path.with_suffix(".mo").write_bytes(compiled(read(path)))


def compiled(catalog: Catalog) -> bytes:
    file = BytesIO()
    mofile.write_mo(file, catalog)
    return file.getvalue()


def _empty(locale: str) -> Catalog:
    comment = "# See docs/translating.md and docs/glossary.md."
    return Catalog(locale, header_comment=comment, project="Cassino", fuzzy=False)
