"""The main paths in WebKit, the engine of every browser on an iPhone.

Playwright cannot drive a system's own WebKit, so these use Selenium.
"""

import shutil
import subprocess
import time
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.common.exceptions import WebDriverException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.ui import Select, WebDriverWait

DRIVER = shutil.which("WebKitWebDriver")
pytestmark = [
    pytest.mark.skipif(not DRIVER, reason="it needs Debian's webkit2gtk-driver and xvfb"),
    pytest.mark.filterwarnings("ignore:setting remote_server_addr"),  # Selenium's own doing.
]


class Browser:
    def __init__(self, driver):
        self.driver = driver

    def when(self, action):
        """Tries `action` until it is true, and no element that it needs is missing or covered."""
        wait = WebDriverWait(self.driver, 60, 0.1, ignored_exceptions=[WebDriverException])
        return wait.until(lambda _: action())

    def at(self, key):
        return self.driver.find_element(By.CSS_SELECTOR, f'[data-key="{key}"], [id="{key}"]')

    def tap(self, *keys):
        for key in keys:
            self.when(lambda key=key: self.at(key).get_attribute("aria-disabled") != "true")
            time.sleep(0.4)  # Sooner, it would be half of a double tap.
            self.when(lambda key=key: self.at(key).click() or True)

    def reads(self, key, text):
        self.when(lambda: text in self.at(key).get_attribute("textContent"))


@pytest.fixture
def webkit(host, monkeypatch, tmp_path):
    screen = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x1000x24", "-nolisten", "tcp"]
    with subprocess.Popen(screen, stdout=subprocess.PIPE, text=True) as display:
        try:
            monkeypatch.setenv("DISPLAY", f":{display.stdout.readline().strip()}")
            monkeypatch.setenv("HOME", str(tmp_path))
            options = webdriver.WebKitGTKOptions()
            options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
            options.add_argument("--automation")
            with webdriver.WebKitGTK(options, webdriver.WebKitGTKService(DRIVER)) as driver:
                driver.get(host.url)
                yield Browser(driver)
        finally:
            display.terminate()


def test_every_view_does_its_main_job(webkit, setting):
    webkit.tap("setup", *["full-cup-fewer"] * 3, "done", "add-3", "add-5", "bid-2x4")
    webkit.reads("guarantee", "Proved to win at least 4")
    webkit.tap("end-bidding", "lost-1")
    webkit.driver.refresh()
    webkit.reads("seat-1", "Opponent1")

    webkit.tap("explorer")
    webkit.reads("explorer-progress", "kept on this device")
    webkit.tap("hand-35")
    webkit.reads("hand-detail", "of hands here")
    webkit.tap("trainer", "raise-4x6")
    webkit.reads("review", "A bluff")
    webkit.tap("cards")
    webkit.reads("strategy", "53.885%")
    webkit.tap("matrix", "example")
    webkit.reads("matrix-value", "0.08333333333")
    Select(webkit.at("language")).select_by_value("zh-Hans")
    webkit.reads("matrix", "矩阵")
    if setting == "site":
        webkit.reads("installed", "可离线使用")
