from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def note_the_last_sign_of_life(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """So that the stop for this upgrade counts as an outage."""
    alias = schema_editor.connection.alias
    matches = apps.get_model("game", "Match").objects.using(alias)
    if last := matches.aggregate(last=models.Max("updated_at"))["last"]:
        apps.get_model("game", "Heartbeat").objects.using(alias).create(id=1, noted_at=last)


class Migration(migrations.Migration):
    dependencies = [
        ("game", "0007_saved_rules"),
    ]

    operations = [
        migrations.CreateModel(
            name="Heartbeat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("noted_at", models.DateTimeField()),
            ],
        ),
        migrations.AddField(
            model_name="seat",
            name="day_began_at",
            field=models.DateTimeField(
                blank=True,
                help_text="When the date of that try began, where the player was.",
                null=True,
            ),
        ),
        migrations.RunPython(note_the_last_sign_of_life, migrations.RunPython.noop),
    ]
