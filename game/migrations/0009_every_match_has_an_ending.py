"""Version 0.1 stored no ending, but its other columns tell which it was."""

from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import Case, Exists, F, OuterRef, Q, Value, When

ENDINGS = [
    ("played_out", "Played Out"),
    ("resigned", "Resigned"),
    ("timed_out", "Timed Out"),
    ("restarted", "Restarted"),
    ("dropped", "Dropped"),
    ("called_off", "Called Off"),
    ("closed", "Closed"),
]


def add_endings(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    matches = apps.get_model("game", "Match").objects.using(schema_editor.connection.alias)
    was_dealt = Exists(apps.get_model("game", "Round").objects.filter(match=OuterRef("pk")))
    # PostgreSQL would refuse to alter the table after a second update to one row.
    matches.filter(status__in=["completed", "abandoned"], ending="").update(
        has_old_results=True,
        ending=Case(
            When(status="completed", then=Value("played_out")),
            When(left_by=None, then=Value("closed")),
            When(~was_dealt, then=Value("called_off")),
            When(timed_out=True, then=Value("timed_out")),
            When(is_shared=True, then=Value("resigned")),
            default=Value("restarted"),
        ),
    )


def remove_endings(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    matches = apps.get_model("game", "Match").objects.using(schema_editor.connection.alias)
    matches.update(
        timed_out=Q(ending="timed_out"),
        ending=Case(When(has_old_results=True, then=Value("")), default=F("ending")),
    )


def rank_people_above_casual(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Version 0.1 ranked them last. That stands where it settled the match."""
    seats = apps.get_model("game", "Seat").objects.using(schema_editor.connection.alias)
    weak = seats.filter(opposition__in=["beginner", "casual"], match__has_old_results=False)
    people = seats.filter(match=OuterRef("match"), level="")
    others = people.exclude(number=OuterRef("number"))
    across = people.annotate(side=F("number") % 2).exclude(side=OuterRef("number") % 2)
    weak.filter(Exists(others), match__settings__partners=False).update(opposition="people")
    weak.filter(Exists(across), match__settings__partners=True).update(opposition="people")


class Migration(migrations.Migration):
    dependencies = [("game", "0008_heartbeat_and_start_of_day")]

    operations = [
        migrations.AddField(
            "match",
            "has_old_results",
            models.BooleanField(
                default=False,
                help_text="It ended when nobody won by forfeit, and people ranked last.",
            ),
        ),
        migrations.RunPython(add_endings, remove_endings),
        migrations.RunPython(rank_people_above_casual, migrations.RunPython.noop),
        migrations.RemoveField("match", "timed_out"),
        migrations.AlterField(
            "match", "ending", models.CharField(blank=True, choices=ENDINGS, max_length=10)
        ),
        migrations.AlterField(
            "member",
            "table",
            models.ForeignKey(
                "game.match",
                models.SET_NULL,
                blank=True,
                null=True,
                related_name="members",
                help_text="Their latest in this room.",
            ),
        ),
    ]
