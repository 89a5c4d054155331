"""The site: its size, its life without a network, and its updates."""

import gzip
import shutil

import pytest
from driving import at, set_up_table, solve, tap, tap_bids, tap_dice
from hosts import SITE
from playwright.sync_api import expect


def installed(visit):
    page = visit("table")
    expect(page.locator("#installed")).to_have_text("✓ Works offline")
    return page


@pytest.mark.on("site", "site-firefox")
def test_every_view_works_with_the_network_off(visit, host):
    page = installed(visit)
    tap_dice(page, "12336")
    tap_bids(page, "3x4")
    expect(at(page, "advice-model")).to_have_text("The equilibrium")
    host.stop()

    page.reload()
    expect(at(page, "guarantee")).to_contain_text("at least 4")
    set_up_table(page, table__preset=["dahua-strict"])
    expect(at(page, "advice-model")).to_have_text("Reading the bids")
    tap(page, "explorer")
    solve(page, "explorer")
    expect(page.locator(".hand")).to_have_count(21)
    tap(page, "trainer", "raise-4x6")
    expect(at(page, "review")).to_be_visible()
    tap(page, "cards")
    expect(at(page, "strategy")).to_contain_text("53.885%")
    tap(page, "matrix", "example")
    page.locator("#language").select_option("zh-Hans")
    expect(page.get_by_role("navigation")).to_contain_text("矩阵")
    expect(at(page, "matrix-value")).to_have_text("0.08333333333")


@pytest.mark.on("site")
def test_the_first_load_is_small_and_can_be_installed(visit, host):
    page = installed(visit)
    names = {name for name in host.asked if not name.startswith("strategies/")}
    assert "engine_bg.wasm" in names
    assert sum(len(gzip.compress((SITE / name).read_bytes())) for name in names) < 2e6
    errors = page.context.new_cdp_session(page).send("Page.getInstallabilityErrors")
    assert {error["errorId"] for error in errors["installabilityErrors"]} <= {"in-incognito"}


@pytest.mark.on("site")
def test_a_newer_site_takes_over_and_keeps_what_was_stored(visit, host, tmp_path):
    page = installed(visit)
    set_up_table(page, name__1="Ann")
    tap_bids(page, "3x4")
    tap(page, "end-bidding", "lost-1", "explorer")
    solve(page, "explorer")

    host.folder = shutil.copytree(SITE, tmp_path / "newer", copy_function=shutil.copy)
    for name, old, new in [
        ("service-worker.js", 'version: "', 'version: "newer-'),
        ("locales/en.json", "Every hand", "Each hand"),
    ]:
        (host.folder / name).write_text((SITE / name).read_text("utf-8").replace(old, new), "utf-8")
    page.evaluate(
        """async () => {
            const site = await navigator.serviceWorker.ready;
            await site.update();
            while (!site.waiting) await new Promise((wake) => setTimeout(wake, 20));
        }"""
    )
    expect(at(page, "every-hand")).to_contain_text("Every hand")
    page.reload()
    expect(at(page, "every-hand")).to_contain_text("Each hand")
    assert len(page.evaluate("caches.keys()")) == 1
    tap(page, "table")
    expect(at(page, "seat-1")).to_have_text("Ann4")
    tap(page, "setup", "friends")
    expect(at(page, "habits")).to_contain_text("Ann")
