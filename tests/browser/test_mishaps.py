"""Double taps, slow and lost answers, restarts, and solves that are cut short."""

import re

import pytest
from driving import (
    BOTH_PHONES,
    LINE,
    alert,
    at,
    double_tap,
    said,
    set_fields,
    set_up_table,
    solve,
    start_long_solve,
    tap,
    tap_bids,
    tap_dice,
)
from hosts import ROOT
from playwright.sync_api import expect


@BOTH_PHONES
def test_a_double_tap_is_one_bid_one_move_and_one_solve(visit):
    page = visit("table")
    set_up_table(page, model=["odds"])
    double_tap(page, "add-3")
    tap_dice(page, "46")
    double_tap(page, "add-6")
    expect(at(page, "held").locator("button")).to_have_count(5)
    double_tap(page, "bid-3x3")
    double_tap(page, "take-advice")
    expect(at(page, "advice")).to_contain_text("Opponent to bid")
    assert len(said(page)) == 2
    expect(at(page, "opener")).to_have_count(0)

    tap(page, "trainer")
    double_tap(page, "trainer-dice-run")
    expect(at(page, "trainer-dice-progress")).to_have_attribute("data-stopped", "target")
    tap(page, "trainer-dice-run")
    double_tap(page, "raise-1x2")
    page.locator('[data-key="my-move"], [data-key="review"]').wait_for()
    assert len(said(page)) <= 2


@BOTH_PHONES
def test_a_slow_answer_drops_no_tap_and_leaves_no_old_advice(visit):
    page = visit("table", script=LINE)
    set_up_table(page, model=["odds"])
    tap_dice(page, "12336")
    tap_bids(page, "3x2")
    expect(at(page, "advised")).to_be_visible()
    page.evaluate("held = []")
    tap(page, "bid-4x2", "bid-4x4", "bid-5x4", "bid-5x5")
    assert said(page) == ["3x2", "4x2", "4x4", "5x4", "5x5"]
    expect(at(page, "advised")).to_have_count(0)
    page.evaluate("release()")
    expect(at(page, "reason")).to_contain_text("is false 95%")  # 232/243


@BOTH_PHONES
def test_a_challenge_that_is_tapped_before_the_answer_needs_no_second_tap(visit):
    page = visit("table", script=LINE)
    set_up_table(page, model=["odds"])
    tap_dice(page, "12336")
    tap_bids(page, "3x2")
    expect(at(page, "advised")).to_be_visible()
    page.evaluate("held = []")
    tap(page, "bid-4x2", "end-bidding")
    page.evaluate("release()")
    expect(at(page, "lost-1")).to_be_visible()
    assert said(page) == ["3x2", "4x2", "challenge"]


@pytest.mark.on("server-phone")
def test_a_lost_answer_replays_no_move(visit):
    page = visit("trainer", script=LINE)
    solve(page, "trainer-dice")
    expect(at(page, "raise-1x2")).to_be_visible()
    page.evaluate("window.losing = true")
    tap(page, "raise-1x2")
    expect(alert(page)).to_contain_text("does not answer")
    expect(alert(page)).to_be_in_viewport(ratio=1)
    page.evaluate("window.losing = false")
    expect(alert(page)).to_be_empty()
    assert said(page)[0] == "1x2" and len(said(page)) <= 2


@pytest.mark.on("server-phone")
def test_a_game_outlives_the_server_and_a_solve_says_that_it_did_not(visit, host):
    page = visit("trainer")
    solve(page, "trainer-dice")
    faces = "all => all.map((die) => die.dataset.face)"
    expect(at(page, "own-dice")).to_be_visible()
    hand = at(page, "own-dice").locator(".die").evaluate_all(faces)
    host.stop()
    tap(page, "raise-4x6")
    expect(alert(page)).to_contain_text("does not answer")
    host.start()
    expect(at(page, "dice-result")).to_be_visible()
    assert at(page, "own-dice").locator(".die").evaluate_all(faces) == hand

    tap(page, "explorer")
    start_long_solve(page, "explorer")
    host.stop()
    host.start()
    expect(at(page, "explorer-progress")).to_contain_text("cut off")
    expect(at(page, "explorer-run")).to_have_text("Solve")
    expect(alert(page)).to_be_empty()


def test_a_reload_during_a_solve_says_so(visit):
    page = visit("explorer")
    start_long_solve(page, "explorer")
    page.reload()
    expect(at(page, "explorer-progress")).to_have_attribute("data-stopped", "lost")
    expect(at(page, "explorer-run")).to_have_text("Solve")


def test_an_interrupted_solve_is_not_called_the_equilibrium(visit):
    page = visit("table", script=LINE)
    set_up_table(page, cup__0=4, table__preset=["bar"])
    page.evaluate("held = []; only = 'solves'")
    tap_dice(page, "1236")
    tap_bids(page, "4x4")
    tap(page, "table-run")
    page.evaluate("release()")
    expect(at(page, "solve-bar")).to_contain_text(re.compile(r"gap of [\d.]+%, too wide"))
    expect(at(page, "table-run")).to_have_text("Solve")
    expect(at(page, "advice-model")).to_have_text("Reading the bids")
    expect(at(page, "caveat")).to_contain_text("nothing is proved")


@pytest.mark.on("server-phone")
def test_a_solve_that_the_network_has_cut_off_says_so(visit):
    page = visit("explorer")
    start_long_solve(page, "explorer")
    page.context.set_offline(True)
    expect(alert(page)).to_contain_text("The page keeps trying")
    expect(alert(page)).not_to_contain_text("Nothing is lost")
    page.wait_for_timeout(11_000)  # The server gives a solve up after ten seconds of silence.
    page.context.set_offline(False)
    expect(at(page, "explorer-progress")).to_contain_text("connection was lost")


@pytest.mark.on("server-phone")
def test_an_export_that_fails_promises_no_second_try(visit, host):
    page = visit("cards")
    expect(at(page, "save-cards-value")).to_be_visible()
    expect(at(page, "strategy")).to_be_visible()
    host.stop()
    at(page, "save-cards-value").select_option("csv")
    expect(alert(page)).to_contain_text("Then try again.")
    expect(alert(page)).not_to_contain_text("keeps trying")
    host.start()


@pytest.mark.on("server")
def test_solve_answers_after_its_error_has_been_closed(visit):
    page = visit("matrix")
    at(page, "payoffs").fill("1 2\n3 x")
    for _ in range(2):
        tap(page, "matrix-solve")
        expect(alert(page)).to_contain_text("not a number")
        tap(page, "dismiss")
        expect(alert(page)).to_be_empty()
    tap(page, "explorer", "explorer-switches")
    set_fields(page, explorer__wild=["none"], explorer__zhai=["same"])
    tap(page, "dismiss", "explorer-run")
    expect(alert(page)).to_contain_text("needs ones to be wild")


@pytest.mark.on("server-phone")
def test_a_round_that_ends_while_the_server_is_down_is_learnt_once(visit, host):
    page = visit("table")
    set_up_table(page, name__1="Zoe")
    tap_bids(page, "3x4")
    tap(page, "end-bidding")
    expect(at(page, "lost-1")).to_be_visible()
    host.stop()
    tap(page, "lost-1", "setup", "friends")
    host.start()
    rounds = at(page, "habits").locator("tr", has_text="Zoe").locator("td").first
    expect(rounds).to_have_text("1")

    at(page, "import").set_input_files(ROOT / "tests/stored/bfa6f49/profiles.json")
    expect(alert(page)).to_contain_text("Imported")
    tap(page, "back", "reopen", "undo", "undo", "setup", "friends")
    expect(at(page, "habits").locator("tbody tr")).to_have_count(2)


@pytest.mark.on("site")
def test_the_table_goes_on_while_its_equilibrium_is_fetched(visit, host):
    host.gate.clear()
    page = visit("table")
    tap_dice(page, "12336")
    tap_bids(page, "3x6")
    expect(at(page, "advice-model")).to_have_text("Reading the bids")
    expect(at(page, "solve-bar")).to_contain_text("Fetching")
    host.gate.set()
    expect(at(page, "advice-model")).to_have_text("The equilibrium")
