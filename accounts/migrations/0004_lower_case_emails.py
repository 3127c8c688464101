from django.apps.registry import Apps
from django.conf import settings
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def lower_case_emails(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Two accounts may end up with one address. allauth copes, so neither loses it."""
    users = apps.get_model(settings.AUTH_USER_MODEL).objects.using(schema_editor.connection.alias)
    for pk, email in list(users.exclude(email="").values_list("pk", "email")):
        if email != email.lower():
            users.filter(pk=pk).update(email=email.lower())


class Migration(migrations.Migration):
    dependencies = [("accounts", "0003_correct_once")]

    operations = [migrations.RunPython(lower_case_emails, migrations.RunPython.noop)]
