import atexit
import gc
import os
import sys
from importlib import import_module

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.db import DatabaseError, connection
from django.db.backends.signals import connection_created

from cassino_site.environment import WrongSetting
from cassino_site.startup import leave_one_file, refuse_newer_database
from cassino_site.timeouts import limit_waits

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "cassino_site.settings")

try:
    application = get_wsgi_application()
    refuse_newer_database()
except (WrongSetting, DatabaseError) as error:
    # `runserver` loads this in a thread, where `sys.exit` would print nothing.
    print("Cassino can't start.", str(error).partition("\n")[0], file=sys.stderr)
    sys.exit(1)
# Forked workers must not share it.
connection.close()

atexit.register(leave_one_file)
connection_created.connect(limit_waits)

# Load the views before gunicorn forks, so that the workers share them and start ready. Nothing
# loaded so far is ever garbage, so the collector need not pause a request to look through it.
import_module(settings.ROOT_URLCONF)
gc.freeze()
# Full collections pause a worker for tens of milliseconds, and find little but what is cached.
gc.set_threshold(2000, 10, 200)
