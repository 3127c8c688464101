from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("game", "0010_portraits_and_ratings")]

    operations = [
        migrations.RenameField("match", "seating", "seating_number"),
        migrations.RenameField("room", "seatings", "seating_count"),
        migrations.RenameField("room", "rated_seatings", "rated_seating_count"),
    ]
