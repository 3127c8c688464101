from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("game", "0009_every_match_has_an_ending"),
    ]

    operations = [
        migrations.AddField(
            model_name="member",
            name="portrait",
            field=models.CharField(blank=True, help_text="A guest's, if chosen.", max_length=2),
        ),
        migrations.AddField(
            model_name="seat",
            name="portrait",
            field=models.CharField(blank=True, help_text="A court card, if chosen.", max_length=2),
        ),
        migrations.AddField(
            model_name="seat",
            name="rating",
            field=models.IntegerField(blank=True, help_text="When a rated match began.", null=True),
        ),
    ]
