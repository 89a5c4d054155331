"""Pasted matrices."""

import random
import re
from fractions import Fraction

import pytest
from driving import alert, at, paste, take_away, tap
from playwright.sync_api import expect


def test_a_paste_is_solved_and_its_labels_stay_text(visit):
    page = visit("matrix")
    paste(page, "\t<b>left</b>\t=right_1\r\n<img src=x>\t7\t2\r\n剪刀\t3\t5\r\n")
    expect(at(page, "matrix-value")).to_have_text("4.142857143")
    at(page, "exact").check()
    expect(at(page, "matrix-exact")).to_have_text("29/7")
    expect(at(page, "row-strategy").locator("tr")).to_have_text(["<img src=x>2/7", "剪刀5/7"])
    expect(page.locator("main img, main b")).to_have_count(0)
    assert r"=right\_1 & $\frac{4}{7}$ \\" in take_away(page, "column-strategy", "latex")
    assert take_away(page, "payoffs", "csv").startswith("\ufeff,<b>left</b>,'=right_1\n")

    titles, cells = (at(page, "as-read").locator(part).all() for part in ("thead th", "tbody td"))
    assert [title.bounding_box()["x"] for title in titles] == [
        cell.bounding_box()["x"] for cell in cells[:2]
    ]
    expect(at(page, "payoffs")).to_have_css("tab-size", "13")
    at(page, "payoffs").press("1")
    expect(at(page, "matrix-value")).to_have_count(0)


def test_a_setting_settles_a_doubt_in_plain_sight_and_for_one_table(visit):
    page = visit("matrix")
    paste(page, "# <b>draft\n,a,b,Total\nx,5,2,7\ny,3,4,9")
    expect(alert(page)).to_contain_text("Table layout")
    tap(page, "layout")
    at(page, "layout-summaries").select_option(label="Yes")
    expect(at(page, "matrix-reading").locator("p")).to_have_text(
        [
            "Read 2 × 2 payoffs, with row and column labels.",
            "Skipped a comment: # <b>draft",
            "Skipped a column: Total",
        ]
    )
    at(page, "layout-header").select_option(label="Yes")
    tap(page, "layout")
    expect(at(page, "set-header")).to_be_visible()
    paste(page, "7 2\n3 5")
    expect(at(page, "matrix-value")).to_have_text("4.142857143")
    expect(at(page, "set-header")).to_have_count(0)


def test_a_chart_is_shown_above_its_answer_with_the_unplayed_pairs_filled(visit):
    page = visit("matrix")
    paste(page, ",a,b,c\na,,60%,\nb,40%,,80%\nc,,20%,")
    expect(alert(page)).to_contain_text("Table layout")
    tap(page, "layout")
    at(page, "layout-unplayed").fill("50%")
    at(page, "layout-unplayed").press("Enter")
    cells = at(page, "as-read").locator("tbody td")
    expect(cells).to_have_text(["0.5", "0.6", "0.5", "0.4", "0.5", "0.8", "0.5", "0.2", "0.5"])
    expect(at(page, "set-unplayed")).to_contain_text("50%")
    assert cells.last.bounding_box()["y"] < at(page, "matrix-value").bounding_box()["y"]


def test_an_analysis_tells_of_the_other_optima(visit):
    page = visit("matrix")
    paste(page, "1 1 3\n1 1 0\n0 0 -1")
    at(page, "analyse").check()
    expect(at(page, "row-unique")).to_contain_text("other optimal")
    expect(at(page, "row-optima")).to_contain_text("33.33% – 100")
    expect(at(page, "row-optima")).to_contain_text("Strictly, by Row 1")
    expect(at(page, "value-rates")).to_be_visible()


def test_errors_and_warnings_are_in_chinese_alone(visit):
    page = visit("matrix", "zh-CN")
    paste(page, "1\t2\n3\t4\n5")
    expect(alert(page)).to_have_text(re.compile("^第 3 行.*有 1 个收益.*应有 2 个[^a-z]+$"))
    expect(at(page, "payoffs")).to_have_value("1\t2\n3\t4\n5")
    for text, message in [
        (",甲,乙,合计\n丙,5,2,7\n丁,3,4,9", "这一列“合计”可能是应跳过的汇总"),
        ("1\t2\n3\t四", "第 2 行第 2 列：“四”不是数字"),
        ("(1,0) (0,1)\n(0,1) (2,1)", "在第 2 行第 2 列是 3，在第 1 行第 1 列却是 1"),
    ]:
        paste(page, text)
        expect(alert(page)).to_contain_text(message)
        expect(alert(page)).not_to_contain_text(re.compile("[a-z]{2}"))
    paste(page, "\ta\tb\nx\t5\t(2)\ny\t-\t4")
    expect(page.locator(".felt .warning")).to_have_text([re.compile("^[^a-z]+$")] * 2)
    expect(alert(page)).to_be_empty()


def test_long_fractions_are_shown_whole(visit):
    page, luck = visit("matrix"), random.Random(1)
    at(page, "exact").check()
    rows = [[luck.randrange(10**9) + 10**10 * (i == j) for j in range(6)] for i in range(6)]
    paste(page, "\n".join("\t".join(map(str, row)) for row in rows))
    fractions = at(page, "row-strategy").locator(".fraction")
    expect(fractions).to_have_count(6)
    assert sum(map(Fraction, fractions.all_inner_texts())) == 1
    paste(page, "1/3\t1000001\n-1/7\t2")
    expect(at(page, "as-read").locator("tbody td")).to_have_text(
        ["1/3", "1000001", "\N{MINUS SIGN}1/7", "2"]
    )
    assert r"$\frac{-1}{7}$" in take_away(page, "payoffs", "latex")


# The worker that is given the first matrix never answers again, as if its solve had no end.
ENDLESS_SOLVE = """
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (request) {
        if (request.route === "matrix/solve") window.busy ??= this;
        if (this !== window.busy) post.call(this, request);
    };
"""


@pytest.mark.on("site")
def test_a_long_solve_holds_up_nothing_and_is_cancelled(visit):
    page = visit("matrix", script=ENDLESS_SOLVE)
    at(page, "exact").check()
    paste(page, "1\t2\n4\t3")
    expect(at(page, "matrix-cancel")).to_be_visible()
    tap(page, "cards")
    expect(at(page, "strategy")).to_contain_text("53.885%")
    tap(page, "matrix", "matrix-cancel", "example")
    expect(at(page, "matrix-exact")).to_have_text("1/12")
