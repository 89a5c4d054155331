"""The dice table. The figures are the known odds of two players with five dice each."""

import re
from urllib.parse import urlsplit

import pytest
from driving import Visit, at, serving, set_number, tap_bid, tap_dice
from playwright.sync_api import Page, expect


def advised(page: Page, action: str) -> None:
    expect(at(page, "advised").locator(".bid")).to_have_attribute("data-action", action)


def test_a_round_with_undo_and_reload(visit: Visit) -> None:
    page = visit("table")
    at(page, "setup").click()
    at(page, "model").select_option("odds")
    at(page, "setup").click()
    at(page, "opener").select_option("0")
    tap_dice(page, "63321")
    expect(at(page, "bid-4x3")).to_have_text("87%")  # 211/243
    tap_bid(page, "4x3")
    expect(at(page, "advice")).to_contain_text("Opponent to bid")
    tap_bid(page, "4x6")
    advised(page, "5x3")
    expect(at(page, "reason")).to_contain_text("true 54% of the time")
    expect(at(page, "bid-4x5")).to_be_disabled()
    expect(at(page, "bid-5x2")).to_be_enabled()

    page.reload()
    advised(page, "5x3")
    at(page, "undo").click()
    expect(page.locator(".history li")).to_have_count(1)
    expect(at(page, "bid-4x5")).to_be_enabled()
    tap_bid(page, "4x6")
    at(page, "new-round").click()
    expect(page.locator(".history li")).to_have_count(0)
    at(page, "undo").click()
    advised(page, "5x3")


def test_house_rules_change_the_advice_and_the_legal_bids(visit: Visit) -> None:
    page = visit("table")
    at(page, "setup").click()
    at(page, "model").select_option("odds")
    at(page, "table-preset").select_option("dahua-strict")
    tap_dice(page, "12336")
    tap_bid(page, "4x3")
    tap_bid(page, "4x6")
    at(page, "my-turn").click()
    advised(page, "challenge")
    expect(at(page, "bid-5x3")).to_be_disabled()

    at(page, "table-switches").click()
    at(page, "table-raise").select_option("count-or-face")
    expect(at(page, "table-preset")).to_have_value("dahua")
    advised(page, "5x3")


def test_the_equilibrium_advises_once_the_table_is_solved(visit: Visit) -> None:
    page = visit("table")
    at(page, "setup").click()
    for player in (0, 1):
        set_number(page, f"cup-{player}", 1)
    at(page, "model").select_option("equilibrium")
    at(page, "table-preset").select_option("plain")
    at(page, "setup").click()
    at(page, "opener").select_option("0")
    tap_dice(page, "3")
    expect(at(page, "advice")).to_contain_text("Reading the bids")
    at(page, "table-run").click()
    expect(at(page, "guarantee")).to_contain_text(re.compile(r"at least 44\.[12]%"))  # 4/9
    page.reload()
    expect(at(page, "advice")).to_contain_text("The equilibrium")


def test_bar_rules_at_a_large_table(visit: Visit) -> None:
    page = visit("table", "zh-CN")
    at(page, "setup").click()
    set_number(page, "players", 4)
    at(page, "cup-2-fewer").click()
    at(page, "table-preset").select_option("bar")
    expect(at(page, "setup")).to_have_text("4 人 · 19 颗骰子 · 酒吧规则")
    at(page, "setup").click()
    tap_dice(page, "11446")
    expect(at(page, "bid-5x4")).to_be_disabled()
    at(page, "zhai-true").click()
    tap_bid(page, "4x4z")
    tap_bid(page, "4x6z")
    at(page, "zhai-false").click()
    expect(at(page, "bid-7x2")).to_be_disabled()
    tap_bid(page, "8x4")
    expect(at(page, "reason")).to_contain_text("概率")


def test_rules_that_contradict_are_explained(visit: Visit) -> None:
    page = visit("table", "zh-TW")
    at(page, "setup").click()
    at(page, "table-preset").select_option("plain")
    at(page, "table-switches").click()
    at(page, "table-zhai").select_option("same")
    expect(page.get_by_role("alert")).to_contain_text("玩齋需要")
    at(page, "table-wild").select_option("ones")
    expect(page.get_by_role("alert")).to_be_empty()


def test_the_keyboard_alone_plays_a_round(visit: Visit) -> None:
    page = visit("table")
    expect(at(page, "bid-1x1")).to_be_visible()

    def tab_to(key: str) -> None:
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
    expect(at(page, "bid-2x3")).to_be_focused()
    expect(at(page, "advised")).to_be_visible()


def test_the_language_follows_the_browser(visit: Visit) -> None:
    tabs = {"de-DE": "Cards", "zh": "矩阵", "zh-SG": "矩阵", "zh-HK": "矩陣", "zh-Hant": "矩陣"}
    for locale, tab in tabs.items():
        page = visit("table", locale)
        expect(page.get_by_role("navigation")).to_contain_text(tab)
    page.locator("#language").select_option("en")
    expect(page.locator("html")).to_have_attribute("lang", "en")
    expect(page.get_by_role("heading", level=1)).to_have_text("Dice table")


def test_the_page_works_behind_a_token(visit: Visit) -> None:
    with serving("--host", "0.0.0.0") as printed:
        parts = urlsplit(printed)
        page = visit("table", base=f"http://127.0.0.1:{parts.port}{parts.path}")
        expect(at(page, "bid-4x2")).to_have_text("44%")
