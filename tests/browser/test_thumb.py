"""A tap records what the thumb meant, and no tap destroys input for good."""

import pytest
from driving import (
    BOTH_PHONES,
    LINE,
    alert,
    at,
    centre,
    dice_left,
    finish,
    said,
    set_fields,
    set_up_table,
    solve,
    tap,
    tap_bids,
    tap_dice,
)
from playwright.sync_api import expect

# Until `stop`, this notes every control that has moved from one frame to a later one.
WATCH = """() => {
  const [places, moved] = [new Map(), new Set()];
  function look() {
    for (const control of document.querySelectorAll("main :is(button, select, summary)")) {
      const { x, y, height } = control.getBoundingClientRect();
      const key = control.dataset.key;
      if (!height || key === "take-advice" || control.closest(".options")) continue;
      if ((places.get(key) ?? `${x} ${y}`) !== `${x} ${y}`) moved.add(key);
      places.set(key, `${x} ${y}`);
    }
    requestAnimationFrame(look);
  }
  look();
  window.stop = () => [...moved];
}"""


@pytest.mark.on("server", "server-phone", "site")
def test_nothing_moves_when_advice_comes_or_a_solve_ends(visit):
    page = visit("table", script=LINE)
    set_up_table(page, full__cup=3, table__preset=["bar"])
    page.evaluate("held = []; only = 'solves|turn'")
    tap_dice(page, "256")
    tap_bids(page, "4x2")
    page.evaluate(WATCH)
    page.evaluate("release()")
    expect(at(page, "advice-model")).to_have_text("The equilibrium")
    page.wait_for_timeout(100)
    assert page.evaluate("stop()") == []


@BOTH_PHONES
def test_the_trainer_waits_for_a_tap_when_its_solve_ends(visit):
    page = visit("trainer", script=LINE)
    page.evaluate("held = []; only = 'solves/'")
    tap(page, "trainer-dice-run")
    expect(at(page, "trainer-dice-run")).to_have_text("Cancel")
    expect(at(page, "trainer-dice-progress")).to_be_in_viewport()
    page.evaluate(WATCH)
    page.evaluate("release()")
    expect(at(page, "trainer-dice-run")).to_have_text("Play")
    page.wait_for_timeout(100)
    assert page.evaluate("stop()") == []


def tap_regardless(page, key):
    page.wait_for_timeout(400)
    page.mouse.click(*centre(at(page, key)))


@BOTH_PHONES
def test_a_struck_out_bid_takes_no_tap(visit):
    page = visit("table", script=LINE)
    set_up_table(page, model=["odds"])
    tap_dice(page, "12336")
    page.evaluate("held = []; only = 'turn'")
    tap_bids(page, "3x2", "4x4")
    expect(at(page, "bid-4x2")).to_be_disabled()
    page.evaluate("only = ''")
    tap(page, "bid-4x6")
    for key in ("bid-4x2", "bid-4x6"):
        tap_regardless(page, key)
    assert said(page) == ["3x2", "4x4", "4x6"]
    page.evaluate("release()")

    set_up_table(page, sides=5)
    expect(alert(page)).to_contain_text("Bid 3, 4x6, is not legal")
    tap(page, "dismiss")
    expect(at(page, "advice")).to_contain_text("Bid 3, 4x6, is not legal")
    tap_regardless(page, "bid-5x5")
    assert said(page) == ["3x2", "4x4", "4x6"]


@pytest.mark.on("server")
def test_going_back_a_round_is_undone(visit):
    page = visit("table")
    set_up_table(page, name__1="Ann", model=["odds"])
    finish(page, "3x4", loser=1)
    tap_dice(page, "12336")
    tap_bids(page, "2x5")
    tap(page, "setup", "reopen")
    dice_left(page, 5, 5)
    tap(page, "undo-change")
    dice_left(page, 5, 4)
    assert said(page) == ["2x5"]
    expect(at(page, "held").locator("button")).to_have_count(5)
    tap(page, "setup", "friends")
    expect(at(page, "habits").locator("tbody td").first).to_have_text("1")


@pytest.mark.on("server")
def test_the_example_and_a_fresh_start_are_undone(visit):
    page = visit("matrix")
    at(page, "payoffs").fill("7 2\n3 5")
    tap(page, "example", "undo-change")
    expect(at(page, "payoffs")).to_have_value("7 2\n3 5")
    tap(page, "example")
    at(page, "payoffs").fill("1")
    expect(at(page, "undo-change")).to_have_count(0)

    tap(page, "trainer", "game-cards", "verb-guess", "card-1", "new-sitting")
    expect(at(page, "sitting")).to_have_count(0)
    tap(page, "undo-change")
    expect(page.get_by_role("heading", name="of 1")).to_be_visible()


@pytest.mark.on("server")
def test_a_round_that_a_better_solve_ends_is_not_dropped_in_silence(visit):
    page = visit("trainer")
    solve(page, "trainer-dice")
    tap(page, "raise-1x2")
    page.locator('[data-key="my-move"], [data-key="review"]').wait_for()
    was_under_way = at(page, "my-move").is_visible()
    set_fields(page, **{"trainer-dice-target": ["0.0001"]})
    solve(page, "trainer-dice")
    expect(at(page, "own-dice")).to_be_visible()
    expect(at(page, "left-game")).to_have_count(int(was_under_way))
