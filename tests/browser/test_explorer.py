"""The strategy explorer."""

import csv
import re

import pytest
from driving import at, said, set_fields, solve, start_long_solve, take_away, tap, tap_dice
from playwright.sync_api import expect


def bounds(page):
    text = at(page, "explorer-bounds").inner_text()
    return [float(number) for number in re.findall(r"[\d.]+", text)]


def test_walking_a_solved_game_with_my_hand(visit):
    page = visit("explorer")
    solve(page, "explorer")
    lower, upper = bounds(page)
    assert lower <= 50.746 and upper >= 50.742 and upper - lower <= 0.101
    expect(page.locator(".hand")).to_have_count(21)
    expect(page.locator(".hand.ruled-out")).to_have_count(0)
    rows = list(csv.DictReader(take_away(page, "hands", "csv").splitlines()))
    value = sum(float(row["Share"]) * float(row["Wins"]) for row in rows)
    assert len(rows) == 21 and 100 * value == pytest.approx(lower, abs=0.3)

    tap_dice(page, "52", keypad="find")
    for made in (1, 2):
        tap(page, at(page, "spot").locator(".next button:enabled").first)
        expect(page.locator(".history li")).to_have_count(made)
    page.reload()
    expect(page.locator(".hand.ruled-out").first).to_contain_text("Ruled out")
    expect(at(page, "hand-25")).to_have_attribute("aria-pressed", "true")
    shares = at(page, "mix").locator(".amount").all_inner_texts()
    assert abs(sum(float(share.strip("<>%")) for share in shares) - 100) < 3

    page.go_back()
    expect(page.locator(".history li")).to_have_count(1)
    tap(page, "cards", "explorer")
    assert len(said(page)) == 1
    set_fields(page, explorer__palifico=True)
    expect(page.locator(".hand")).to_have_count(0)
    expect(at(page, "explorer-bounds")).to_have_count(0)


def test_a_long_solve_shows_its_bounds_and_is_cancelled(visit):
    page = visit("explorer", "zh-CN")
    start_long_solve(page, "explorer")
    tap(page, "cards")
    expect(at(page, "strategy")).to_contain_text("53.885%")
    tap(page, "explorer")
    expect(at(page, "explorer-progress")).to_have_attribute("data-stopped", "running")
    tap(page, "explorer-run")
    expect(at(page, "explorer-progress")).to_have_attribute("data-stopped", "interrupt")
    expect(page.locator(".hand")).to_have_count(252)
    lower, upper = bounds(page)
    assert lower <= 55.55 and upper >= 55.09


@pytest.mark.on("server")
def test_a_loose_target_is_not_called_the_equilibrium(visit):
    page = visit("explorer")
    set_fields(page, explorer__preset=["joker"], explorer__target=["0.01"])
    solve(page, "explorer")
    expect(at(page, "too-wide")).to_contain_text("too wide")
    tap(page, "trainer")
    set_fields(page, **{"trainer-dice-preset": ["joker"]})
    expect(page.locator(".stage")).to_contain_text("too wide")


@pytest.mark.on("server")
def test_after_enter_on_a_bid_the_keyboard_is_on_the_next_move(visit):
    page = visit("explorer")
    solve(page, "explorer")
    for made in (1, 2):
        if made == 1:
            page.keyboard.press("Tab")
            at(page, "spot").locator(".next button:enabled").first.focus()
        page.keyboard.press("Enter")
        expect(page.locator(".history li")).to_have_count(made)
        expect(at(page, "spot").locator(".next :focus")).to_be_enabled()

    tap(page, "trainer")
    page.keyboard.press("Tab")
    at(page, "raise-4x6").focus()
    page.keyboard.press("Enter")
    expect(at(page, "dice-again")).to_be_focused()
    page.keyboard.press("Enter")
    expect(at(page, "my-move").locator(".bids :focus")).to_be_enabled()
