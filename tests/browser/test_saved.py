"""What was saved in the browser still opens. `evening.json` is from the first offline site."""

import json
from pathlib import Path

from driving import advised, at, downloaded, said, tap
from hosts import ROOT
from playwright.sync_api import expect

STORED = ROOT / "tests/stored"
KEEP = """(files) => new Promise((done) => {
    indexedDB.open("bluff").onsuccess = ({ target }) => {
        const writing = target.result.transaction("files", "readwrite");
        for (const [name, file] of Object.entries(files)) {
            if (file.bytes) file.bytes = Uint8Array.fromBase64(file.bytes).buffer;
            writing.objectStore("files").put(file, name);
        }
        writing.oncomplete = () => done();
    };
})"""


def restore(page, states, files=None):
    expect(at(page, "setup")).to_be_visible()
    page.evaluate(KEEP, files or {})
    for key, state in states.items():
        page.evaluate("([key, text]) => localStorage.setItem(key, text)", [key, json.dumps(state)])
    page.reload()


def test_the_first_releases_state_opens(visit):
    page, states = visit("table"), json.loads((STORED / "bfa6f49/local-storage.json").read_text())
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


def test_an_evening_that_the_offline_site_stored_opens(visit):
    page, stored = visit("table"), json.loads(Path(__file__).with_name("evening.json").read_text())
    restore(page, **stored)
    expect(page.locator(".seats li")).to_have_text(["Me1", "Ann1"])
    expect(at(page, "advice-model")).to_have_text("The equilibrium")
    assert said(page) == ["1x4"]
    tap(page, "setup", "friends")
    with downloaded(page) as texts:
        tap(page, "export")
    assert texts == [stored["files"]["profiles"]["file"]]
    tap(page, "trainer")
    expect(at(page, "sitting-sound")).to_have_text("0 / 1")


def test_a_match_with_its_strategy_and_friends_opens(visit):
    page = visit("table")
    restore(page, **json.loads((STORED / "7ff4144/browser.json").read_text()))
    expect(page.locator(".seats li")).to_have_text(["Me1", "Ann1"])
    expect(at(page, "advice-model")).to_have_text("The equilibrium")
    assert said(page) == ["1x2", "1x4"]
    tap(page, "setup", "friends")
    expect(at(page, "habits").locator("tbody tr > :nth-child(-n+2)")).to_have_text(["Ann", "1"])
