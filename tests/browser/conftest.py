import os
import shutil

import pytest

from tests.browser.tables import Tab

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args):
    if not CHROMIUM:
        reason = "Browser tests need chromium on the PATH."
        pytest.fail(reason) if os.environ.get("CI") else pytest.skip(reason)
    return browser_type_launch_args | {"executable_path": CHROMIUM}


@pytest.fixture
def site_url(live_server):
    return live_server.url


@pytest.fixture
def new_tab(site_url, browser):
    """Opens separate browsers, and fails the test on any console error in them."""
    tabs = []

    def open_tab(size=(1440, 900), **options):
        context = browser.new_context(
            base_url=site_url,
            viewport={"width": size[0], "height": size[1]},
            # `page.route` can't see what a service worker fetches.
            **{"reduced_motion": "reduce", "service_workers": "block"} | options,
        )
        tabs.append(Tab(context, site_url))
        return tabs[-1]

    yield open_tab
    for tab in tabs:
        tab.context.close()
    assert [error for tab in tabs for error in tab.errors] == []


@pytest.fixture
def tab(new_tab):
    return new_tab()
