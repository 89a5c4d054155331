"""The card game's heat map, and pasted matrices."""

from driving import Visit, at, set_number
from playwright.sync_api import expect


def test_a_cell_opens_its_stage_game(visit: Visit) -> None:
    page = visit("cards")
    expect(at(page, "strategy")).to_contain_text("53.885%")
    expect(at(page, "mover")).to_contain_text("22.3%")
    at(page, "show-bluff").click()
    expect(at(page, "state-5-5")).to_have_text("22%")
    at(page, "show-believe").click()
    expect(at(page, "state-5-5")).to_have_text("21%")
    at(page, "show-gap").click()
    expect(at(page, "state-2-2")).to_have_text("+11.1")  # 5/9 - 4/9
    for state, shade in {"0-3": "even", "5-2": "gain-3", "1-5": "loss-1"}.items():
        expect(at(page, f"state-{state}")).to_have_attribute("data-shade", shade)
    at(page, "state-0-3").click()
    expect(at(page, "strategy")).to_contain_text("Guess now")
    at(page, "show-value").click()
    at(page, "state-2-2").click()
    expect(at(page, "strategy")).to_contain_text("55.556%")
    expect(at(page, "stage").locator("td.played")).to_have_count(4)


def test_a_chosen_deck(visit: Visit) -> None:
    page = visit("cards", "zh-TW")
    for key, cards in {"deck-n": 12, "deck-m": 20, "deck-hidden": 2}.items():
        set_number(page, key, cards)
    expect(at(page, "stage").locator("td.played")).to_have_count(6)
    at(page, "state-3-3").click()
    expect(at(page, "strategy")).to_contain_text("先手勝率 56.250%")  # 9/16


def test_a_paste_is_solved_and_its_labels_stay_text(visit: Visit) -> None:
    page = visit("matrix")
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    cells = "\t<b>left</b>\tright\r\n<img src=x>\t7\t2\r\n剪刀\t3\t5\r\n"
    page.evaluate("text => navigator.clipboard.writeText(text)", cells)
    at(page, "payoffs").press("ControlOrMeta+V")
    expect(at(page, "matrix-value")).to_have_text("4.142857143")
    at(page, "exact").check()
    expect(at(page, "matrix-exact")).to_have_text("29/7")
    expect(at(page, "row-strategy").locator("tr")).to_have_text(["<img src=x>2/7", "剪刀5/7"])
    expect(at(page, "column-strategy")).to_contain_text("<b>left</b>3/7")
    expect(page.locator("main img, main b")).to_have_count(0)


def test_the_answer_says_what_was_read_and_a_setting_settles_a_doubt(visit: Visit) -> None:
    page = visit("matrix")
    at(page, "payoffs").fill("# <b>draft\n,a,b,Total\nx,5,2,7\ny,3,4,9")
    at(page, "matrix-solve").click()
    expect(page.get_by_role("alert")).to_contain_text("two ways")
    page.get_by_text("Table layout", exact=True).click()
    at(page, "layout-summaries").select_option(label="Yes")
    expect(at(page, "matrix-reading").locator("p")).to_have_text(
        [
            "Read 2 × 2 payoffs, with row and column labels.",
            "Skipped a comment: # <b>draft",
            "Skipped a summary column: Total",
        ]
    )


def test_a_bad_table_is_explained_and_kept(visit: Visit) -> None:
    page = visit("matrix", "zh-CN")
    at(page, "payoffs").fill("1\t2\n3\t4\n5")
    at(page, "matrix-solve").click()
    expect(page.get_by_role("alert")).to_contain_text("第 3 行")
    expect(at(page, "payoffs")).to_have_value("1\t2\n3\t4\n5")
    at(page, "example").click()
    expect(at(page, "matrix-value")).to_have_text("0.08333333333")
    expect(page.get_by_role("alert")).to_be_empty()
