"""A round in WebKit, which is Safari's engine."""

import shutil
from pathlib import Path

import pytest
from selenium.webdriver import WebKitGTK, WebKitGTKOptions, WebKitGTKService
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from game.models import Match

pytestmark = pytest.mark.webkit


@pytest.fixture
def webkit():
    options = WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    with WebKitGTK(options, WebKitGTKService(shutil.which("WebKitWebDriver"))) as driver:
        driver.set_window_size(600, 900)
        yield driver


def test_a_round_by_offers(webkit, live_server):
    def find(selector):
        return WebDriverWait(webkit, 20, 0.05).until(
            lambda _: webkit.find_element(By.CSS_SELECTOR, selector)
        )

    def wait_until(condition):
        WebDriverWait(webkit, 20, 0.05).until(
            lambda _: webkit.execute_script(f"return {condition}")
        )

    webkit.get(live_server.url)
    find("#play button").click()
    find("#table")
    wait_until("document.readyState === 'complete'")
    assert find(".loose .card").size["width"] >= 72
    assert "28, 87, 65" in find(".felt").value_of_css_property("background-color")
    webkit.execute_script("document.documentElement.style.setProperty('--beat', '1ms')")

    for ply in range(0, 48, 2):
        find(f'[data-phase="your-turn"][data-ply="{ply}"]')
        # WebDriver clicks where a card is, even if it is still flying to the hand.
        wait_until("!document.querySelector('.hand').getAnimations({subtree: true}).length")
        # An owner of a build may hold cards that have no move.
        for card in webkit.find_elements(By.CSS_SELECTOR, ".hand label"):
            card.click()
            if offers := webkit.find_elements(By.CSS_SELECTOR, "[data-offer]"):
                break
        offers[0].click()

    assert find('[data-phase="round-over"] #next-round')
    assert sum(Match.objects.get().rounds.get().points) >= 8
