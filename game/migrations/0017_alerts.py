import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("game", "0016_mark_the_stand_ins_results"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="seat",
            name="alert",
            field=models.CharField(
                blank=True,
                choices=[
                    ("joined", "Joined"),
                    ("lead", "Lead"),
                    ("turn", "Turn"),
                    ("round_over", "Round Over"),
                    ("match_over", "Match Over"),
                ],
                help_text="Until its holder comes back.",
                max_length=16,
            ),
        ),
        migrations.AddField(
            model_name="seat",
            name="alerted_at",
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.CreateModel(
            name="Subscription",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("guest", models.CharField(blank=True, db_index=True, max_length=64)),
                (
                    "browser",
                    models.CharField(
                        blank=True,
                        help_text="The digest of its guest token, whoever is signed in.",
                        max_length=64,
                    ),
                ),
                ("endpoint", models.CharField(blank=True, max_length=2000)),
                ("p256dh", models.CharField(blank=True, max_length=88)),
                ("auth", models.CharField(blank=True, max_length=24)),
                ("language", models.CharField(max_length=16)),
                (
                    "origin",
                    models.CharField(
                        help_text="The site's address, as they reach it.", max_length=300
                    ),
                ),
                ("asked_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "user",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="subscriptions",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("browser", ""), _negated=True),
                        fields=("browser",),
                        name="browser_subscribes_once",
                    ),
                    models.UniqueConstraint(
                        condition=models.Q(("browser", "")),
                        fields=("user",),
                        name="user_is_mailed_once",
                    ),
                ],
            },
        ),
    ]
