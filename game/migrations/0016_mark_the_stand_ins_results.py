from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def mark(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """By the measure that credit has always used."""
    seats = apps.get_model("game", "Seat").objects.using(schema_editor.connection.alias)
    helped = seats.filter(stand_in_moves__gt=0, match__status__in=["completed", "abandoned"])
    for seat in list(helped.select_related("match")):
        if 2 * seat.stand_in_moves > seat.match.moves.count() / seat.match.seats.count():
            seats.filter(id=seat.id).update(was_mostly_stand_in=True)


class Migration(migrations.Migration):
    dependencies = [("game", "0015_guests_move_whole")]

    operations = [migrations.RunPython(mark, migrations.RunPython.noop)]
