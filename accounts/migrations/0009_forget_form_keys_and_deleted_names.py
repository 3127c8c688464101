from django.apps.registry import Apps
from django.conf import settings
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import TextField, Value
from django.db.models.functions import Cast, Concat


def forget_deleted_names(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    alias = schema_editor.connection.alias
    users = apps.get_model(settings.AUTH_USER_MODEL).objects.using(alias)
    entries = apps.get_model("admin", "LogEntry").objects.using(alias)
    about_users = entries.filter(content_type__app_label="accounts", content_type__model="user")
    orphans = about_users.exclude(object_id__in=users.values(text=Cast("pk", TextField())))
    orphans.update(
        object_repr=Concat(Value("Deleted account "), "object_id", output_field=TextField())
    )


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0008_early_wins_and_minimum_credit"),
        ("admin", "0003_logentry_add_action_flag_choices"),
        ("contenttypes", "0002_remove_content_type_name"),
    ]

    operations = [
        migrations.RemoveField("ledgerline", "idempotency_key"),
        migrations.RunPython(forget_deleted_names, migrations.RunPython.noop),
    ]
