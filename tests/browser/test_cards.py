"""The card game's heat map."""

import re

import pytest
from driving import alert, at, set_fields, take_away, tap
from playwright.sync_api import expect


def test_a_cell_opens_its_stage_game(visit):
    page = visit("cards")
    expect(at(page, "strategy")).to_contain_text("53.885%")
    expect(at(page, "mover")).to_contain_text("22.3%")
    tap(page, "show-bluff")
    expect(at(page, "state-5-5")).to_have_text("22%")
    tap(page, "show-believe")
    expect(at(page, "state-5-5")).to_have_text("21%")
    tap(page, "show-gap")
    expect(at(page, "state-2-2")).to_have_text("+11.1")  # 5/9 - 4/9
    for state, shade in {"0-3": "even", "5-2": "gain-3", "1-5": "loss-1"}.items():
        expect(at(page, f"state-{state}")).to_have_attribute("data-shade", shade)
    tap(page, "state-0-3")
    expect(at(page, "strategy")).to_contain_text("Guess now")
    tap(page, "show-value", "state-2-2")
    expect(at(page, "strategy")).to_contain_text("55.556%")
    expect(at(page, "stage").locator(".played")).to_have_count(4)


@pytest.mark.on("server")
def test_exports_are_ready_for_print(visit):
    page = visit("cards")
    markdown = take_away(page, "cards-value", "markdown")
    assert "| 2 | 1.000000 | 0.666667 | 0.555556 |" in markdown
    assert "5 cards for the mover, 5 for the other player, and 1 face down" in markdown
    tap(page, "show-gap")
    expect(at(page, "state-2-2")).to_have_text("+11.1")
    latex = take_away(page, "cards-gap", "latex")
    assert r"\caption{The mover" in latex and "-0.000000" not in latex
    assert {len(decimals) for decimals in re.findall(r"\d\.(\d+)", latex)} == {6}
    assert "0.000000000000" not in take_away(page, "cards-gap", "csv")


@pytest.mark.on("server", "site", "server-firefox")
def test_a_deck_is_typed_without_a_pause(visit):
    page = visit("cards")
    at(page, "deck-n").select_text()
    page.keyboard.type("50")
    for keys in ("30", "2"):
        page.keyboard.press("Tab")
        page.keyboard.type(keys)
    at(page, "state-3-3").click()
    expect(at(page, "strategy")).to_contain_text("56.250%")  # 9/16
    assert [at(page, f"deck-{key}").input_value() for key in ("n", "m", "hidden")] == [
        "50",
        "30",
        "2",
    ]

    tap(page, "state-45-28")
    at(page, "state-45-28").scroll_into_view_if_needed()
    for heading in ("thead th:text-is('28')", "tbody th:text-is('45')"):
        box, frame = (page.locator(part).bounding_box() for part in (f".deck {heading}", ".scroll"))
        assert box["x"] >= frame["x"] and box["y"] >= frame["y"]


def test_a_size_past_the_limit_is_mended_aloud(visit):
    page = visit("cards", "zh-TW")
    set_fields(page, deck__n=70)
    page.keyboard.press("Tab")
    expect(alert(page)).to_contain_text("0 至 50")
    expect(at(page, "deck-n")).to_have_value("50")
    expect(at(page, "strategy")).to_contain_text("50 張對 5 張")
