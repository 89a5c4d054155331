"""The smallest screens, a notch, and the oldest browsers."""

import pytest
from driving import at, set_fields, set_up_table, solve, tap, tap_bids, tap_dice
from playwright.sync_api import expect

SMALL = pytest.mark.on("site-small")


@SMALL
def test_five_dice_share_a_row_and_a_long_mix_leaves_the_grid_its_room(visit):
    page = visit("table")
    tap_dice(page, "22334")
    assert len({die.bounding_box()["y"] for die in at(page, "held").locator("button").all()}) == 1
    tap_bids(page, "3x5")
    expect(at(page, "guarantee")).to_be_in_viewport(ratio=1)
    before = at(page, "board").bounding_box()
    at(page, "advised-mix").evaluate("mix => (mix.innerHTML = mix.innerHTML.repeat(8))")
    assert at(page, "board").bounding_box() == before and before["height"] > 130


@SMALL
def test_the_player_to_act_is_on_the_screen(visit):
    page = visit("table")
    set_up_table(page, players=8, model=["odds"])
    at(page, "opener").select_option("7")
    expect(at(page, "seat-7")).to_be_in_viewport(ratio=0.95)
    tap_bids(page, "12x4")
    expect(at(page, "seat-0")).to_be_in_viewport(ratio=0.95)


@SMALL
def test_the_last_bid_is_seen_whole_beside_the_zhai_switch(visit):
    page = visit("table")
    set_up_table(page, players=8, table__preset=["bar"], model=["odds"])
    tap_bids(page, "12x4")
    tap(page, "zhai-true")
    tap_bids(page, "14x4z")
    expect(page.locator(".history li").last).to_be_in_viewport(ratio=0.98)
    expect(page.locator("#installed")).to_have_text("✓ Works offline")


@SMALL
def test_a_zhai_bid_fits_its_tile(visit):
    page = visit("trainer")
    set_fields(page, **{"trainer-dice-preset": ["bar"]})
    solve(page, "trainer-dice")
    tap(page, "trainer-zhai-true")
    expect(at(page, "raise-4x6z")).to_be_visible()
    overflows = """tiles => tiles.filter((tile) => {
        const text = document.createRange();
        text.selectNodeContents(tile.firstChild);
        const [inner, outer] = [text, tile].map((box) => box.getBoundingClientRect());
        return inner.width > outer.width || inner.height > outer.height;
    }).length"""
    assert page.locator(".bids button").evaluate_all(overflows) == 0


@pytest.mark.on("site")
def test_the_header_is_clear_of_a_notch(visit):
    page = visit("table")
    insets = {"insets": {"top": 47, "bottom": 34}}
    page.context.new_cdp_session(page).send("Emulation.setSafeAreaInsetsOverride", insets)
    expect(at(page, "board")).to_be_visible()
    assert page.locator("#language").bounding_box()["y"] >= 47


@pytest.mark.on("server-phone", "site")
def test_a_browser_without_the_newest_signals_is_answered(visit):
    page = visit("cards", script="delete AbortSignal.any")
    expect(at(page, "strategy")).to_contain_text("53.885%")
