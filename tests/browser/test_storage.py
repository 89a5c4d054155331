"""Friends outlast the failures of the browser's storage."""

import pytest
from driving import alert, at, set_up_table, tap, tap_bids
from playwright.sync_api import expect

# While `failing` names a mode, transactions in it abort. `closeAll` does what iOS does to a tab.
FAULTS = """
const connections = new Set();
const begin = IDBDatabase.prototype.transaction;
IDBDatabase.prototype.transaction = function (stores, mode) {
  connections.add(this);
  const transaction = begin.call(this, stores, mode);
  if (sessionStorage.failing === mode) queueMicrotask(() => transaction.abort());
  return transaction;
};
window.closeAll = () => connections.forEach((connection) => connection.close());
"""


def play_round(page):
    tap_bids(page, "3x4")
    tap(page, "end-bidding", "lost-1")


def expect_rounds(page, count):
    tap(page, "setup", "friends")
    expect(at(page, "habits").locator("tbody td").first).to_have_text(str(count))
    tap(page, "back", "done")


@pytest.fixture
def page(visit):
    """A table at which one round with Ann has been stored."""
    page = visit("table", script=FAULTS)
    set_up_table(page, name__1="Ann", model=["odds"])
    play_round(page)
    expect_rounds(page, 1)
    return page


@pytest.mark.on("server")
@pytest.mark.parametrize("mode", ["readonly", "readwrite"])
def test_rounds_wait_while_the_storage_fails(page, mode):
    page.evaluate("mode => sessionStorage.failing = mode", mode)
    play_round(page)
    expect(alert(page)).to_contain_text("will be learnt once it does")
    page.reload()
    play_round(page)
    page.evaluate("delete sessionStorage.failing")
    expect_rounds(page, 3)
    page.reload()
    expect_rounds(page, 3)


@pytest.mark.on("server")
def test_a_closed_connection_loses_no_round(page):
    page.evaluate("closeAll()")
    play_round(page)
    expect_rounds(page, 2)
    page.reload()
    expect_rounds(page, 2)
