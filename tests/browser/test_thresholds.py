"""The card of thresholds, and its drill."""

import json
import re
import subprocess

import pytest
from driving import at, set_up_table, take_away, tap
from hosts import BINARY
from playwright.sync_api import expect


def test_the_tables_card_is_the_commands_and_each_move_is_checked(visit, tmp_path):
    page = visit("table")
    set_up_table(page, full__cup=2)
    tap(page, "thresholds")
    command = [BINARY, "dice", "thresholds", "--dice", "2,2", "--json"]
    card = json.loads(subprocess.check_output(command, env={"HOME": tmp_path}))["card"]
    expect(at(page, "threshold-rows").locator("tbody tr")).to_have_count(len(card["rows"]))
    expect(at(page, "card-proof")).to_contain_text(f"{int(1000 * card['least_wins'][0]) / 10}%")
    expect(at(page, "threshold-card")).to_be_in_viewport()
    latex = take_away(page, "thresholds", "latex")
    assert "Cups of 2 + 2 dice" in latex and "With any hand, open with 1x6" in latex
    assert re.sub(r"[\u2013-\u201d]", "", latex).isascii()  # pdflatex sets dashes and quotes.

    tap(page, "raise-4x6")
    expect(at(page, "check")).to_have_attribute("data-on-card", "false")
    wanted = at(page, "check").locator(".row .bid").first.get_attribute("data-action")
    expect(at(page, "drill")).to_contain_text("0 of 1")
    page.evaluate(
        """() => {
            const key = "bluff.v1.threshold-sitting";
            localStorage[key] = JSON.stringify({ seed: JSON.parse(localStorage[key]).seed });
        }"""
    )
    page.reload()
    tap(page, f"raise-{wanted}")
    expect(at(page, "check")).to_have_attribute("data-on-card", "true")
    expect(at(page, "drill")).to_contain_text("1 of 1")


@pytest.mark.on("site")
def test_a_larger_tables_card_is_read_and_practised_in_chinese(visit):
    page = visit("table", "zh-CN")
    set_up_table(page, full__cup=1, players=3, table__preset=["bar"], table__pi=True)
    tap(page, "thresholds")
    expect(at(page, "their-dice")).to_have_count(2)
    tap(page, page.locator(".bids button").last)
    expect(at(page, "check")).to_be_visible()
    assert not re.search("[A-Za-z]", re.sub("CSV|Markdown|LaTeX", "", page.inner_text("main")))


@pytest.mark.on("server")
def test_a_palifico_rounds_card_counts_no_wilds(visit):
    page = visit("table")
    set_up_table(page, full__cup=1, table__preset=["perudo"])
    tap(page, "thresholds")
    expect(at(page, "threshold-card")).to_contain_text("wilds included")
    tap(page, "change-table")
    at(page, "table-palifico").check()
    tap(page, "done")
    expect(at(page, "threshold-card")).to_contain_text("your own dice of that face")
