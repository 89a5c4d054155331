"""What each release saved in the browser still opens."""

import json

from driving import advised, at, said, tap
from hosts import ROOT
from playwright.sync_api import expect


def restore(page, states):
    expect(at(page, "setup")).to_be_visible()
    for key, state in states.items():
        page.evaluate("([key, text]) => localStorage.setItem(key, text)", [key, json.dumps(state)])
    page.reload()


def test_the_first_releases_state_opens(visit):
    page, states = visit("table"), json.loads((ROOT / "tests/release/page.json").read_text())
    restore(page, states)
    # 12336 after 4x3 4x6 challenges only under the saved rules.
    advised(page, "challenge")
    assert said(page) == ["4x3", "4x6"]
    tap(page, "cards")
    expect(at(page, "deck-n")).to_have_value("7")
    tap(page, "matrix")
    expect(at(page, "payoffs")).to_have_value("7 2\n3 5")

    tap(page, "table")
    states["bluff.v1.table"]["rules"]["palifico"] = True
    restore(page, {"bluff.v1.table": states["bluff.v1.table"] | {"bids": []}})
    expect(at(page, "palifico")).to_be_visible()
