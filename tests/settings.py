"""The real settings, pointed at a scratch folder."""

import atexit
import os
import shutil
import tempfile
from pathlib import Path

os.environ["CASSINO_DATA_DIR"] = tempfile.mkdtemp(prefix="cassino-tests-")
atexit.register(shutil.rmtree, os.environ["CASSINO_DATA_DIR"], ignore_errors=True)
# Matches' secrets follow from the key, and a test must be dealt the same cards every time.
Path(os.environ["CASSINO_DATA_DIR"], "secret-key").write_text("only for the tests " * 3)
os.environ["EMAIL_URL"] = "consolemail://"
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
