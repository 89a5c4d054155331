"""One round at the dice table. The figures are the known odds of two players with five dice."""

import re

import pytest
from driving import advised, alert, at, said, set_fields, set_up_table, tap, tap_bids, tap_dice
from hosts import Server
from playwright.sync_api import expect


@pytest.mark.on("server", "site", "server-firefox")
def test_a_round_with_undo_and_reload(visit):
    page = visit("table")
    set_up_table(page, model=["odds"])
    at(page, "opener").select_option("0")
    tap_dice(page, "63321")
    expect(at(page, "bid-4x3")).to_have_text("87%")  # 211/243
    tap_bids(page, "4x3")
    expect(at(page, "advice")).to_contain_text("Opponent to bid")
    tap_bids(page, "4x6")
    advised(page, "5x3")
    expect(at(page, "reason")).to_contain_text("true 54% of the time")
    expect(at(page, "bid-4x5")).to_be_disabled()

    page.reload()
    advised(page, "5x3")
    tap(page, "undo")
    expect(at(page, "bid-4x5")).to_be_enabled()
    tap_bids(page, "4x6")
    tap(page, "new-round")
    assert said(page) == []
    tap(page, "reopen")
    advised(page, "5x3")


def test_undo_leaves_my_dice_alone(visit):
    page = visit("table")
    tap_bids(page, "3x4")
    tap_dice(page, "12336")
    tap(page, "undo")
    assert said(page) == []
    expect(at(page, "held").locator("button")).to_have_count(5)


def test_house_rules_change_the_advice_and_the_legal_bids(visit):
    page = visit("table")
    set_up_table(page, model=["odds"], table__preset=["dahua-strict"])
    tap_dice(page, "12336")
    tap_bids(page, "4x3", "4x6")
    tap(page, "my-turn")
    advised(page, "challenge")
    expect(at(page, "bid-5x3")).to_be_disabled()

    tap(page, "setup", "table-switches")
    at(page, "table-raise").select_option("count-or-face")
    expect(at(page, "table-preset")).to_have_value("dahua")
    page.go_back()
    advised(page, "5x3")


@pytest.mark.on("server-phone", "site")
def test_the_advice_and_the_bids_share_a_small_screen(visit):
    page = visit("table", "zh-CN")
    set_up_table(page, players=6, cup__2=4, table__preset=["bar"])
    tap_dice(page, "11446")
    expect(at(page, "bid-7x4")).to_be_disabled()
    tap(page, "zhai-true")
    tap_bids(page, "6x4z", "6x6z")
    expect(at(page, "board")).to_have_attribute("aria-busy", "false")
    tap(page, page.get_by_role("button", name="飞"))
    expect(at(page, "bid-11x2")).to_be_disabled()
    expect(at(page, "bid-12x4")).to_be_in_viewport(ratio=1)
    tap_bids(page, "12x4", "12x5", "12x6")
    expect(page.locator(".history .bid small")).to_have_text(["斋", "斋", "飞"])
    expect(at(page, "reason")).to_contain_text("概率")
    assert page.evaluate("scrollY") == 0
    for key in ["held", "take-advice", "reason", "undo", "bid-13x2", "bid-14x6"]:
        expect(at(page, key)).to_be_in_viewport(ratio=1)
    expect(page.locator(".bids thead th").first).to_be_in_viewport(ratio=1)
    assert at(page, "board").bounding_box()["y"] + 150 < page.locator("nav").bounding_box()["y"]


def test_i_bid_this_draws_from_the_mix(visit):
    page, drawn = visit("table"), set()
    set_up_table(page, cup__0=1, cup__1=1)
    at(page, "opener").select_option("0")
    for _ in range(40):
        tap_dice(page, "2")
        expect(at(page, "advice-model")).to_have_text("The equilibrium")
        shown = at(page, "advised").locator(".bid").get_attribute("data-action")
        expect(at(page, "advised-mix").locator(f'[data-action="{shown}"]')).to_be_visible()
        drawn.add(shown)
        if len(drawn) > 1:
            break
        tap(page, "new-round")
    assert len(drawn) > 1
    page.reload()
    tap(page, "take-advice")
    assert said(page) == [shown]


def test_two_players_get_the_equilibrium_unasked(visit):
    page = visit("table")
    set_up_table(page, cup__0=1, cup__1=2, table__preset=["joker"])
    tap_dice(page, "3")
    expect(at(page, "solve-bar")).to_contain_text("proved to within")
    at(page, "opener").select_option("0")
    expect(at(page, "guarantee")).to_contain_text(re.compile(r"at least 45\.[01]%"))  # 49/108
    page.reload()
    at(page, "opener").select_option("1")
    tap_bids(page, "1x3")
    expect(at(page, "advice-model")).to_have_text("The equilibrium")
    expect(at(page, "assumption")).to_contain_text("plays the equilibrium")
    set_up_table(page, risk=["bold"])
    expect(at(page, "advice-model")).to_have_text("Reading the bids")
    expect(at(page, "assumption")).to_contain_text("typical players")


def test_errors_are_on_the_screen_and_in_the_pages_language(visit):
    page = visit("table/setup", "zh-TW")
    set_fields(page, table__preset=["plain"])
    tap(page, "table-switches")
    at(page, "table-zhai").select_option("same")
    expect(alert(page)).to_have_text(re.compile("^玩齋需要[^a-z]+$"))
    expect(alert(page)).to_be_in_viewport(ratio=1)
    at(page, "table-wild").select_option("ones")
    expect(alert(page)).to_be_empty()


@pytest.mark.on("server")
def test_the_keyboard_alone_plays_a_round(visit):
    page = visit("table")
    expect(at(page, "bid-1x1")).to_be_enabled()

    def tab_to(key):
        for _ in range(40):
            if page.evaluate("document.activeElement.dataset.key") == key:
                return
            page.keyboard.press("Tab")
        pytest.fail(f"Tab never reaches {key}")

    tab_to("add-3")
    for _ in range(5):
        page.keyboard.press("Enter")
    expect(at(page, "bid-5x3")).to_have_text("100%")
    tab_to("bid-1x1")
    for key in ("ArrowDown", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    expect(at(page, "advised")).to_be_visible()
    expect(at(page, "board").locator(":focus")).to_be_enabled()
    assert said(page) == ["2x2"]
    at(page, "end-bidding").focus()
    page.keyboard.press("Enter")
    expect(at(page, "lost-1")).to_be_focused()


@pytest.mark.on("server")
def test_the_language_follows_the_browser(visit):
    tabs = {"de-DE": "Cards", "zh": "矩阵", "zh-SG": "矩阵", "zh-HK": "矩陣", "zh-Hant": "矩陣"}
    for locale, tab in tabs.items():
        page = visit("table", locale)
        expect(page.get_by_role("navigation")).to_contain_text(tab)
    page.locator("#language").select_option("en")
    expect(page.locator("html")).to_have_attribute("lang", "en")
    expect(page.get_by_role("heading", level=1)).to_have_text("Dice table")


@pytest.mark.on("server-phone")
def test_the_page_works_behind_a_token(visit):
    server = Server("--host", "0.0.0.0")
    try:
        expect(at(visit("table", base=server.url), "bid-4x2")).to_have_text("44%")
    finally:
        server.stop()


@pytest.mark.on("server")
def test_nothing_is_proved_after_a_skip(visit):
    page = visit("table")
    set_up_table(page, full__cup=1)
    tap_dice(page, "3")
    tap_bids(page, "1x2")
    expect(at(page, "guarantee")).to_be_visible()
    tap_bids(page, "1x4")
    tap(page, "my-turn")
    expect(at(page, "caveat")).to_contain_text("skipped")
    expect(at(page, "advice-model")).to_have_text("Reading the bids")
    expect(at(page, "guarantee")).to_have_count(0)
