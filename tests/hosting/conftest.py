import runpy

import pytest
from django.urls import set_script_prefix

from tests.hosting.servers import CHECKOUT


@pytest.fixture
def configure(settings, monkeypatch):
    """Applies the settings that some environment variables change."""

    def apply(**variables):
        before = runpy.run_path(CHECKOUT / "cassino_site/settings.py")
        for name, value in variables.items():
            monkeypatch.setenv(name, value)
        for name, value in runpy.run_path(CHECKOUT / "cassino_site/settings.py").items():
            if name.isupper() and value != before.get(name):
                setattr(settings, name, value)
        # A server does this for each request, and the test client doesn't.
        set_script_prefix(settings.FORCE_SCRIPT_NAME or "/")

    yield apply
    set_script_prefix("/")
