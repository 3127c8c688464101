from typing import Any

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

# The least cost of a mistake when this was written, by how spades score.
LEAST_COST = {"majority": 0.7, "each": 1.0, "pips": 2.8}


def keep_reviewed_mistakes(apps: Any, schema_editor: Any) -> None:
    """Reviews that were made before there were puzzles give theirs too."""
    alias = schema_editor.connection.alias
    mistake = apps.get_model("game", "Mistake")
    reviews = apps.get_model("game", "Review").objects.using(alias).select_related("seat__match")
    for review in reviews.exclude(seat__user=None, seat__guest="").iterator(100):
        seat, rules = review.seat, review.seat.match.settings
        # A damaged match must not stop an upgrade.
        try:
            least = LEAST_COST[rules.get("spades", "majority")]
            plies = [
                entry["ply"]
                for entry in review.entries
                if entry.get("is_decisive") or round(entry["cost"], 1) >= least
            ]
        except (AttributeError, KeyError, TypeError):
            continue
        own = seat.match.moves.filter(ply__in=plies, seat=seat.number, by_stand_in=False)
        mistake.objects.using(alias).bulk_create(
            mistake(user_id=seat.user_id, guest=seat.guest, review=review, ply=ply)
            for ply in own.values_list("ply", flat=True)
        )


class Migration(migrations.Migration):
    dependencies = [
        ("game", "0004_daily_deals_and_rated_matches"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Mistake",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "guest",
                    models.CharField(
                        blank=True,
                        db_index=True,
                        help_text="The digest of a guest's token.",
                        max_length=64,
                    ),
                ),
                (
                    "solved_at",
                    models.DateTimeField(
                        blank=True, help_text="First solved without help.", null=True
                    ),
                ),
                ("ply", models.PositiveIntegerField()),
                (
                    "misses",
                    models.PositiveIntegerField(
                        default=0, help_text="Times it came back unsolved."
                    ),
                ),
                ("due_on", models.DateField(default=django.utils.timezone.localdate)),
                (
                    "review",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="mistakes",
                        to="game.review",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("review", "ply"), name="mistake_kept_once"),
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(("user", None), models.Q(("guest", ""), _negated=True)),
                            models.Q(("guest", ""), ("user__isnull", False)),
                            _connector="OR",
                        ),
                        name="mistake_has_one_owner",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="PuzzleAttempt",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "guest",
                    models.CharField(
                        blank=True,
                        db_index=True,
                        help_text="The digest of a guest's token.",
                        max_length=64,
                    ),
                ),
                (
                    "solved_at",
                    models.DateTimeField(
                        blank=True, help_text="First solved without help.", null=True
                    ),
                ),
                ("puzzle", models.SlugField(db_index=False, max_length=16)),
                (
                    "line",
                    models.TextField(
                        blank=True, help_text="The latest try's moves, with commas between."
                    ),
                ),
                ("restarts", models.PositiveIntegerField(default=0)),
                (
                    "is_helped",
                    models.BooleanField(
                        default=False, help_text="A move was shown in the latest try."
                    ),
                ),
                ("updated_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "user",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("user", "puzzle"), name="user_attempts_once"),
                    models.UniqueConstraint(
                        condition=models.Q(("guest", ""), _negated=True),
                        fields=("guest", "puzzle"),
                        name="guest_attempts_once",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(("user", None), models.Q(("guest", ""), _negated=True)),
                            models.Q(("guest", ""), ("user__isnull", False)),
                            _connector="OR",
                        ),
                        name="attempt_has_one_owner",
                    ),
                ],
            },
        ),
        migrations.RunPython(keep_reviewed_mistakes, migrations.RunPython.noop),
    ]
