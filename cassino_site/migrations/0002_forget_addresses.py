from django.db import migrations


class Migration(migrations.Migration):
    """The cache's keys are digests from here on. The earlier ones hold network addresses."""

    dependencies = [("cassino_site", "0001_cache_table")]

    operations = [migrations.RunSQL("DELETE FROM cache", migrations.RunSQL.noop)]
