"""The real settings, with one more view."""

from cassino_site.settings import *  # noqa: F403
from cassino_site.settings import INSTALLED_APPS

INSTALLED_APPS = [*INSTALLED_APPS, "benchmarks.floor"]
ROOT_URLCONF = "benchmarks.floor.urls"
