"""The strategy explorer."""

import re

from driving import Visit, at, set_number
from playwright.sync_api import Page, expect


def bounds(page: Page) -> list[float]:
    return [
        float(number) for number in re.findall(r"[\d.]+", at(page, "explorer-bounds").inner_text())
    ]


def test_walking_a_solved_game(visit: Visit) -> None:
    page = visit("explorer")
    at(page, "explorer-run").click()
    expect(at(page, "explorer-progress")).to_have_attribute("data-stopped", "target")
    lower, upper = bounds(page)
    assert lower <= 50.746 and upper >= 50.742 and upper - lower <= 0.101
    expect(page.locator(".hand")).to_have_count(21)
    expect(page.locator(".hand.ruled-out")).to_have_count(0)

    for made in (1, 2):
        at(page, "spot").locator(".next button:enabled").first.click()
        expect(at(page, "spot").locator(".history li")).to_have_count(made)
    page.reload()
    expect(page.locator(".hand.ruled-out").first).to_contain_text("Ruled out")
    page.locator(".hand:not(.ruled-out)").first.click()
    shares = at(page, "mix").locator(".amount").all_inner_texts()
    assert abs(sum(float(share.strip("<>%")) for share in shares) - 100) < 3
    expect(at(page, "mix").locator("tbody td:last-child").first).to_have_text(re.compile(r"\d%"))


def test_a_long_solve_shows_its_bounds_and_is_cancelled(visit: Visit) -> None:
    page = visit("explorer", "zh-CN")
    for seat in (0, 1):
        set_number(page, f"explorer-cup-{seat}", 3)
    at(page, "explorer-target").select_option("0.00001")
    at(page, "explorer-seconds").select_option("300")
    at(page, "explorer-run").click()
    expect(at(page, "explorer-gap")).to_have_text(re.compile(r"^\d(\.\d+)?%"))

    page.get_by_role("link", name="猜牌").click()
    expect(at(page, "strategy")).to_contain_text("53.885%")
    page.get_by_role("link", name="策略").click()
    expect(at(page, "explorer-progress")).to_have_attribute("data-stopped", "running")
    page.get_by_role("button", name="取消").click()
    expect(at(page, "explorer-progress")).to_have_attribute("data-stopped", "interrupt")
    lower, upper = bounds(page)
    assert lower <= 51.98 and upper >= 51.90
    expect(page.locator(".hand")).to_have_count(56)
