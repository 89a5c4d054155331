"""What the tests of several views do."""

import os
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Locator, Page, expect

ROOT = Path(__file__).parents[2]
Visit = Callable[..., Page]


@contextmanager
def serving(*arguments: str) -> Iterator[str]:
    binary = os.environ.get("BLUFF_BINARY", str(ROOT / "target/debug/bluff"))
    command = [binary, "serve", "--port", "0", *arguments]
    with (
        tempfile.TemporaryDirectory() as home,
        subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env={"HOME": home}) as server,
    ):
        assert server.stdout
        try:
            yield server.stdout.readline().strip()
        finally:
            server.kill()


def at(page: Page, key: str) -> Locator:
    return page.locator(f'[data-key="{key}"]')


def set_number(page: Page, key: str, number: int) -> None:
    field = at(page, key)
    field.fill(str(number))
    field.press("Enter")
    expect(field).to_have_attribute("value", str(number))


def tap_dice(page: Page, hand: str) -> None:
    for face in hand:
        at(page, f"add-{face}").click()


def tap_bid(page: Page, bid: str) -> None:
    page.locator(f'[aria-busy="false"] [data-key="bid-{bid}"]').click()
    expect(page.locator(f'#table-view .history [data-action="{bid}"]')).to_be_visible()


def costs(page: Page) -> list[float]:
    items = page.locator(".review li:visible").all()
    return [float(item.get_attribute("data-cost") or "nan") for item in items]
