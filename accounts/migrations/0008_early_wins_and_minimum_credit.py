"""Stored rows get another value than new ones, so that `verify` holds each to its own rule."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("accounts", "0007_code_the_reasons")]

    operations = [
        migrations.AddField("ledgerline", "has_minimum", models.BooleanField(default=False)),
        migrations.AlterField(
            "ledgerline", "has_minimum", models.BooleanField(default=True, editable=False)
        ),
        migrations.AddField("ratingchange", "is_early", models.BooleanField(null=True)),
        migrations.AlterField(
            "ratingchange",
            "is_early",
            models.BooleanField(
                null=True,
                default=False,
                help_text="No round was finished. Unknown for a change from before that mattered.",
            ),
        ),
    ]
