"""What release 0.1.0 saved in the browser still opens."""

import json

from driving import ROOT, Visit, at
from playwright.sync_api import expect


def test_the_first_releases_state_opens(visit: Visit) -> None:
    page = visit("table")
    for key, state in json.loads((ROOT / "tests/release/page.json").read_text()).items():
        page.evaluate("([key, text]) => localStorage.setItem(key, text)", [key, json.dumps(state)])
    page.reload()
    # 12336 after 4x3 4x6 challenges only under the saved rules.
    expect(at(page, "advised").locator(".bid")).to_have_attribute("data-action", "challenge")
    expect(page.locator(".history li")).to_have_count(2)
    page.evaluate("location.hash = 'cards'")
    expect(at(page, "deck-n")).to_have_value("7")
    page.evaluate("location.hash = 'matrix'")
    expect(page.locator("textarea")).to_have_value("7 2\n3 5")
