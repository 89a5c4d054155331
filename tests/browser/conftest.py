"""A running `bluff serve`, and real Chromium at phone and desktop widths.

    cargo build && pytest tests/browser

BLUFF_BINARY and CHROMIUM name other programs. Each test's last screen is saved in target/screens.
"""

import os
import shutil
from collections.abc import Callable, Iterator

import pytest
from driving import ROOT, serving
from playwright.sync_api import Browser, Page, ViewportSize, expect, sync_playwright

SCREENS: dict[str, ViewportSize] = {
    "phone": {"width": 360, "height": 780},
    "desktop": {"width": 1280, "height": 860},
}

expect.set_options(timeout=30_000)


@pytest.fixture
def url() -> Iterator[str]:
    with serving() as address:
        yield address


@pytest.fixture(scope="session")
def browser() -> Iterator[Browser]:
    names = [os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome"]
    program = next(filter(None, map(shutil.which, names)), None)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=program,
            chromium_sandbox=os.geteuid() != 0,
            args=[
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--no-pings",
                "--no-proxy-server",
                "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
            ],
        )


@pytest.fixture(params=SCREENS)
def visit(
    request: pytest.FixtureRequest, browser: Browser, url: str
) -> Iterator[Callable[..., Page]]:
    """Opens a view. Afterwards, checks what must hold of every screen."""
    pages: list[Page] = []
    faults: list[str] = []

    def open_view(view: str, locale: str = "en-GB", base: str = url) -> Page:
        phone = request.param == "phone"
        screen = SCREENS[request.param]
        page = browser.new_page(viewport=screen, locale=locale, has_touch=phone)
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on(
            "request", lambda sent: None if sent.url.startswith(base) else faults.append(sent.url)
        )
        page.on(
            "console", lambda line: None if "status of 4" in line.text else faults.append(line.text)
        )
        page.goto(f"{base}#{view}")
        pages.append(page)
        return page

    yield open_view
    for page in (page for page in pages if not page.is_closed()):
        page.screenshot(path=ROOT / f"target/screens/{request.node.name}.png", full_page=True)
        if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
            faults.append("the page scrolls sideways")
        if any(word in page.inner_text("body") for word in ("undefined", "NaN", "[object")):
            faults.append("a missing value is on show")
        page.close()
    assert not faults
