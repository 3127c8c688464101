import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="SpentTicket",
            fields=[
                ("id", models.UUIDField(primary_key=True, serialize=False)),
                ("spent_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name="Usage",
            fields=[
                ("key", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("count", models.PositiveIntegerField(default=0)),
                ("resets_at", models.DateTimeField(db_index=True)),
            ],
        ),
        migrations.CreateModel(
            name="Match",
            fields=[
                ("id", models.UUIDField(editable=False, primary_key=True, serialize=False)),
                ("settings", models.JSONField()),
                (
                    "game",
                    models.CharField(
                        choices=[
                            ("classic", "Classic"),
                            ("royal", "Royal"),
                            ("draw", "Draw"),
                            ("spade", "Spade"),
                            ("spade-each", "Spade, traditional"),
                            ("three-handed", "Three-handed"),
                            ("four-handed", "Four-handed"),
                            ("partnership", "Partnership"),
                            ("house", "House game"),
                        ],
                        max_length=16,
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("live", "Live"),
                            ("completed", "Completed"),
                            ("abandoned", "Abandoned"),
                        ],
                        max_length=9,
                    ),
                ),
                (
                    "version",
                    models.PositiveIntegerField(default=0, help_text="Every write adds one."),
                ),
                ("secret", models.CharField(editable=False, max_length=64)),
                (
                    "winner",
                    models.PositiveSmallIntegerField(blank=True, help_text="A side.", null=True),
                ),
                ("host", models.PositiveSmallIntegerField(default=0, help_text="A seat.")),
                (
                    "left_by",
                    models.PositiveSmallIntegerField(blank=True, help_text="A seat.", null=True),
                ),
                (
                    "timed_out",
                    models.BooleanField(default=False, help_text="The others resigned that seat."),
                ),
                ("hints_allowed", models.BooleanField(default=True)),
                (
                    "idle_limit",
                    models.DurationField(
                        blank=True,
                        help_text="How long the others must wait for an absent player.",
                        null=True,
                    ),
                ),
                (
                    "is_public",
                    models.BooleanField(default=False, help_text="Anyone may open the replay."),
                ),
                (
                    "created_at",
                    models.DateTimeField(db_index=True, default=django.utils.timezone.now),
                ),
                ("updated_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("ended_at", models.DateTimeField(blank=True, null=True)),
                (
                    "rematch",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="game.match",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "matches",
                "permissions": [("view_hidden_cards", "Can see the hidden cards of a live match")],
            },
        ),
        migrations.CreateModel(
            name="Move",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "ply",
                    models.PositiveIntegerField(
                        help_text="How many moves of the match came before."
                    ),
                ),
                ("seat", models.PositiveSmallIntegerField()),
                ("notation", models.CharField(max_length=170)),
                ("played_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "match",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="moves",
                        to="game.match",
                    ),
                ),
            ],
            options={
                "ordering": ["ply"],
            },
        ),
        migrations.CreateModel(
            name="Round",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField(help_text="From 1.")),
                ("dealer", models.PositiveSmallIntegerField()),
                ("deck", models.CharField(editable=False, help_text="Top first.", max_length=156)),
                (
                    "points",
                    models.JSONField(
                        blank=True, help_text="By side, once the round is over.", null=True
                    ),
                ),
                (
                    "match",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rounds",
                        to="game.match",
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.CreateModel(
            name="Seat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                ("name", models.CharField(blank=True, max_length=150)),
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
                    "level",
                    models.CharField(
                        blank=True, help_text="Set for a computer's seat.", max_length=16
                    ),
                ),
                ("cut", models.CharField(blank=True, max_length=64)),
                ("cut_by_server", models.BooleanField(default=False)),
                (
                    "is_open",
                    models.BooleanField(default=False, help_text="Waiting for a person to join."),
                ),
                (
                    "has_stand_in",
                    models.BooleanField(default=False, help_text="The computer plays it for now."),
                ),
                ("stand_in_moves", models.PositiveIntegerField(default=0)),
                ("hints_used", models.PositiveIntegerField(default=0)),
                (
                    "sheets_read",
                    models.PositiveSmallIntegerField(
                        default=0, help_text="Score sheets dismissed."
                    ),
                ),
                (
                    "opposition",
                    models.CharField(
                        blank=True,
                        help_text="The strongest opposing level, or people.",
                        max_length=16,
                    ),
                ),
                (
                    "result",
                    models.CharField(
                        blank=True, choices=[("won", "Won"), ("lost", "Lost")], max_length=4
                    ),
                ),
                ("sweeps", models.PositiveIntegerField(default=0)),
                ("big_cassinos", models.PositiveIntegerField(default=0)),
                ("little_cassinos", models.PositiveIntegerField(default=0)),
                (
                    "match",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seats",
                        to="game.match",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="seats",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.CreateModel(
            name="Review",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "next_ply",
                    models.PositiveIntegerField(
                        default=0, help_text="Every earlier move is graded."
                    ),
                ),
                ("entries", models.JSONField(default=list)),
                (
                    "busy_until",
                    models.DateTimeField(blank=True, help_text="A worker is grading.", null=True),
                ),
                (
                    "seat",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="review",
                        to="game.seat",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="LessonDone",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("lesson", models.SlugField(db_index=False)),
                (
                    "user",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="lessons_done",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("user", "lesson"), name="lesson_done_once")
                ],
            },
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(
                fields=["status", "created_at"], name="game_match_status_375675_idx"
            ),
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(fields=["game", "created_at"], name="game_match_game_cb4b99_idx"),
        ),
        migrations.AddConstraint(
            model_name="move",
            constraint=models.UniqueConstraint(fields=("match", "ply"), name="ply_played_once"),
        ),
        migrations.AddConstraint(
            model_name="round",
            constraint=models.UniqueConstraint(
                fields=("match", "number"), name="round_number_once"
            ),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(fields=("match", "number"), name="seat_number_once"),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(
                fields=("match", "user"), name="user_holds_one_seat"
            ),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(
                condition=models.Q(("guest", ""), _negated=True),
                fields=("match", "guest"),
                name="guest_holds_one_seat",
            ),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("guest", ""), ("user", None)),
                    models.Q(("level", ""), ("user", None)),
                    models.Q(("guest", ""), ("level", "")),
                    _connector="OR",
                ),
                name="seat_has_one_holder",
            ),
        ),
    ]
