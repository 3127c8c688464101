from django.db import migrations, models

import game.names


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0005_ratings"),
        ("game", "0007_saved_rules"),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name="ledgerline",
            name="line_has_a_reason",
        ),
        migrations.AddField(
            model_name="ledgerline",
            name="code",
            field=models.CharField(blank=True, max_length=20),
        ),
        migrations.AddField(
            model_name="ledgerline",
            name="facts",
            field=models.JSONField(blank=True, default=dict),
        ),
        migrations.AddField(
            model_name="user",
            name="language",
            field=models.CharField(blank=True, help_text="Blank until they choose.", max_length=16),
        ),
        migrations.AlterField(
            model_name="user",
            name="email",
            field=models.EmailField(
                blank=True, db_index=True, max_length=254, verbose_name="email"
            ),
        ),
        migrations.AlterField(
            model_name="user",
            name="username",
            field=models.CharField(
                max_length=150,
                unique=True,
                validators=[game.names.validate_staff_name],
                verbose_name="username",
            ),
        ),
        migrations.AddConstraint(
            model_name="ledgerline",
            constraint=models.CheckConstraint(
                condition=models.Q(("code", ""), ("reason", ""), _negated=True),
                name="line_has_a_reason",
            ),
        ),
    ]
