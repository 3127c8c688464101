"""Gives each stored award the code and facts that its English stood for. Its text stays as it is."""

import re

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import F

SHORT = r"(?:, to (?P<target>\d+) instead of (?P<usual_target>\d+))?"
WON = r"Won against (?P<opposition>\w+)"
PATTERNS = {
    "completed": f"Completed a match{SHORT}",
    "won": f"{WON}{SHORT}",
    "won_with_hints": f"{WON}, with hints{SHORT}",
    "won_with_undo": f"{WON}, with undo{SHORT}",
    "won_with_stand_in": f"{WON}, with no bonus as the computer stood in{SHORT}",
    "won_with_reissue": f"{WON}, with no bonus as a seat was reissued{SHORT}",
    "stand_in": "The computer played most of this seat",
    "daily": r"Completed the daily deal|Played the daily deal of [-\d]+",
    "capped": r"Matches among the same people pay (?P<repeats>\d+) times a day at most",
}


def add_codes(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    lines = apps.get_model("accounts", "LedgerLine").objects.using(schema_editor.connection.alias)
    awards = lines.filter(kind="award", code="").order_by()
    for reason in list(awards.values_list("reason", flat=True).distinct()):
        for code, pattern in PATTERNS.items():
            if found := re.fullmatch(pattern, reason):
                facts = {
                    name: int(value) if value.isdecimal() else value
                    for name, value in found.groupdict().items()
                    if value
                }
                awards.filter(reason=reason).update(code=code, facts=facts)


def fill_reasons(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    lines = apps.get_model("accounts", "LedgerLine").objects.using(schema_editor.connection.alias)
    lines.filter(reason="").update(reason=F("code"))


class Migration(migrations.Migration):
    dependencies = [("accounts", "0006_languages")]

    operations = [migrations.RunPython(add_codes, fill_reasons)]
