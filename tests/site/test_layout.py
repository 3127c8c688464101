"""The boundaries that import-linter can't see, since it follows only whole packages' imports."""

import ast
import re
from pathlib import Path

ROOT = Path(__file__).parents[2]
PAGE_CODE = {"admin", "pages", "templatetags", "web"}
HTTP = ("django.http", "django.shortcuts", "django.views", "django.template", "django_htmx")


def test_only_page_code_knows_http():
    sources = [path for path in ROOT.glob("game/**/*.py") if not PAGE_CODE & set(path.parts)]
    imports = {
        (path.name, node.module)
        for path in sources
        for node in ast.walk(ast.parse(path.read_text()))
        if isinstance(node, ast.ImportFrom)
    }
    assert ("seats.py", "django.db") in imports
    assert [pair for pair in imports if pair[1].startswith(HTTP)] == []


def test_the_games_templates_use_nothing_of_accounts():
    features = [path.parent.name for path in ROOT.glob("game/pages/*/urls.py")]
    folders = [ROOT / "templates" / name for name in [*features, "admin/game"]]
    assert all(folder.is_dir() for folder in folders)
    templates = [path for folder in folders for path in folder.rglob("*.html")]
    assert [path for path in templates if re.search(r"\baccounts?[/_.]\w", path.read_text())] == []
