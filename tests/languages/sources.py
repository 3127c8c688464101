"""The files that a player's pages are made from."""

from translations.extraction import ROOT


def players_templates():
    """Their text, by name."""
    folder = ROOT / "templates"
    return {
        path.relative_to(folder).as_posix(): path.read_text()
        for path in sorted(folder.rglob("*.*"))
        if not path.is_relative_to(folder / "admin")
    }
