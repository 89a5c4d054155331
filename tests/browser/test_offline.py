"""The site: its size, its life without a network, and its updates."""

import gzip
import shutil

import pytest
from driving import LINE, at, finish, set_up_table, solve, tap, tap_bids, tap_dice
from hosts import SITE
from playwright.sync_api import expect


def installed(visit, **where):
    page = visit("table", **where)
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

    page.evaluate("window.isUntouched = true")
    other = page.context.new_page()
    other.goto(f"{host.url}#explorer")
    expect(other.locator("#installed")).to_have_text("✓ Works offline")
    expect(at(other, "every-hand")).to_contain_text("Every hand")
    assert page.evaluate("window.isUntouched")
    other.close()
    # The browser takes a moment to forget a tab that has closed.
    page.wait_for_timeout(1000)
    page.reload()
    expect(at(page, "every-hand")).to_contain_text("Each hand")
    assert len(page.evaluate("caches.keys()")) == 1
    tap(page, "table")
    expect(at(page, "seat-1")).to_have_text("Ann4")
    tap(page, "setup", "friends")
    expect(at(page, "habits")).to_contain_text("Ann")


@pytest.mark.on("site")
@pytest.mark.parametrize("habit", ["no indexes", "redirects"])
def test_the_site_installs_however_its_host_treats_folders(visit, host, habit):
    host.has_indexes, host.redirects = habit != "no indexes", habit == "redirects"
    page = installed(visit, base=f"{host.url}index.html")
    host.stop()
    for address in (f"{host.url}#cards", f"{host.url}index.html#cards"):
        page.goto(address)
        page.reload()
        expect(at(page, "strategy")).to_contain_text("53.885%")


@pytest.mark.on("site")
def test_a_cache_that_another_app_has_cleared_is_owned_up_to_and_refilled(visit, host):
    clear = """async () => {
        for (const name of await caches.keys()) await caches.delete(name);
        dispatchEvent(new Event("focus"));
    }"""
    page = installed(visit)
    host.stop()
    page.evaluate(clear)
    expect(page.locator("#installed")).to_be_empty()
    host.start()
    page.reload()
    expect(page.locator("#installed")).to_have_text("✓ Works offline")
    host.stop()
    page.reload()
    expect(at(page, "bid-4x2")).to_be_visible()


@pytest.mark.on("site")
def test_each_round_of_a_match_fetches_its_equilibrium_and_solves_nothing(visit, host):
    page = visit("table", script=LINE)
    page.evaluate("held = []; only = 'solves'")
    for loser in (1, 0, 1, 1, 0, 0, 1, 0):
        expect(at(page, "solve-bar")).to_contain_text("proved to within")
        finish(page, "2x4", loser)
    expect(at(page, "solve-bar")).to_contain_text("proved to within")
    assert page.evaluate("held.length") == 0
    assert len([name for name in host.asked if name.startswith("strategies/")]) == 9
