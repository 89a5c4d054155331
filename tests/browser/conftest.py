"""Real browsers on `bluff serve` and on the offline site, at phone and desktop sizes.

    cargo build && scripts/site dahua && pytest tests/browser

BLUFF_BINARY, BLUFF_SITE, CHROMIUM and FIREFOX name others. Each test's last screen is saved in
target/screens.
"""

import os
import shutil

import pytest
from hosts import ROOT, FileHost, Server
from playwright.sync_api import expect, sync_playwright

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True}
DESKTOP = {"viewport": {"width": 1280, "height": 860}}

# A test runs in the first two, unless it is marked `on` others.
SETTINGS = {
    "server": (Server, "chromium", DESKTOP),
    "site": (FileHost, "chromium", PHONE | {"color_scheme": "dark"}),
    "server-phone": (Server, "chromium", PHONE),
    "site-small": (FileHost, "chromium", PHONE | {"viewport": {"width": 320, "height": 568}}),
    "site-firefox": (FileHost, "firefox", DESKTOP),
    "server-firefox": (Server, "firefox", DESKTOP),
}

expect.set_options(timeout=30_000)


def pytest_configure(config):
    config.addinivalue_line("markers", "on(*settings): where a test runs")


def pytest_generate_tests(metafunc):
    marker = metafunc.definition.get_closest_marker("on")
    metafunc.parametrize("setting", marker.args if marker else ["server", "site"])


def program(*names):
    return next(filter(None, map(shutil.which, names)), None)


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as driver:
        yield driver


@pytest.fixture(scope="session")
def chromium(playwright):
    name = os.environ.get("CHROMIUM", "chromium")
    return playwright.chromium.launch(
        executable_path=program(name, "chromium-browser", "google-chrome"),
        chromium_sandbox=os.geteuid() != 0,
        args=[
            "--disable-background-networking",
            "--disable-component-update",
            "--disable-gpu",
            "--disable-software-rasterizer",
            "--disable-sync",
            "--no-pings",
            "--no-proxy-server",
            "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
        ],
    )


@pytest.fixture(scope="session")
def firefox(playwright):
    # A system's own Firefox is driven through WebDriver BiDi.
    path = program(os.environ.get("FIREFOX", "firefox-esr"), "firefox")
    return playwright.firefox.launch(executable_path=path, channel=path and "moz-firefox")


@pytest.fixture
def host(setting):
    started = SETTINGS[setting][0]()
    yield started
    started.stop()


@pytest.fixture
def visit(request, setting, host):
    """Opens a view on a new device. Afterwards, checks what must hold of every screen."""
    _, browser, device = SETTINGS[setting]
    pages, faults = [], []

    def open_view(view, locale="en-GB", base=host.url, script=None):
        page = request.getfixturevalue(browser).new_context(locale=locale, **device).new_page()
        is_ours = (base.removesuffix("index.html"), "blob:")
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("request", lambda sent: sent.url.startswith(is_ours) or faults.append(sent.url))
        page.on("console", lambda line: "load resource" in line.text or faults.append(line.text))
        if script:
            page.add_init_script(script)
        page.goto(f"{base}#{view}")
        pages.append(page)
        return page

    yield open_view
    for page in pages:
        if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
            faults.append("the page scrolls sideways")
        if any(word in page.inner_text("body") for word in ("undefined", "NaN", "[object")):
            faults.append("a missing value is on show")
    # In Firefox a screenshot adds a style, which the page's policy refuses aloud.
    found = list(faults)
    for page in pages:
        page.screenshot(path=ROOT / f"target/screens/{request.node.name}.png")
        page.context.close()
    assert not found
