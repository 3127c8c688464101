"""The real settings, pointed at a scratch folder."""

import atexit
import os
import shutil
import tempfile

os.environ["CASSINO_DATA_DIR"] = tempfile.mkdtemp(prefix="cassino-tests-")
atexit.register(shutil.rmtree, os.environ["CASSINO_DATA_DIR"], ignore_errors=True)
# Playwright runs an event loop in the tests' thread, which Django would take for async code.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"

from cassino_site.settings import *  # noqa: E402, F403
from cassino_site.settings import DATA_DIR, DATABASES, STATIC_ROOT  # noqa: E402

STATIC_ROOT.mkdir()
STORAGES = {"staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]

if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # Threads can share a file, but not a database in memory.
    DATABASES["default"]["TEST"] = {"NAME": DATA_DIR / "test.sqlite3"}
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
DATABASES["default"]["CONN_MAX_AGE"] = 0
