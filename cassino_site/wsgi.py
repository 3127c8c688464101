import gc
import os
import sys
from importlib import import_module

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.db.backends.signals import connection_created

from cassino_site.environment import WrongSetting
from cassino_site.timeouts import limit_waits

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "cassino_site.settings")

try:
    application = get_wsgi_application()
except WrongSetting as error:
    sys.exit(f"Cassino can't start. {error}")

connection_created.connect(limit_waits)

# Load the views before gunicorn forks, so that the workers share them and start ready. Nothing
# loaded so far is ever garbage, so the collector need not pause a request to look through it.
import_module(settings.ROOT_URLCONF)
gc.freeze()
# Full collections pause a worker for tens of milliseconds, and find little but what is cached.
gc.set_threshold(2000, 10, 200)
