"""What the tests of several views do."""

import json
import math
import re
import time
from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import expect

BOTH_PHONES = pytest.mark.on("server-phone", "site")
DOUBLE_TAP_SECONDS = 0.4
last_tap = {"place": (0, 0), "time": 0}

# While `held` is a list, requests wait in it, or only those whose route matches `only`.
# While `losing` is set, their answers are lost.
LINE = """
window.held = null;
window.release = () => { const all = held; held = null; all.forEach((go) => go()); };
const line = (route) =>
  new Promise((go) => (held && route.match(window.only ?? "") ? held.push(go) : go()));
const [ask, post] = [fetch, Worker.prototype.postMessage];
window.fetch = async (...request) => {
  await line(request[0]);
  const answer = await ask(...request);
  if (window.losing) throw new TypeError("lost");
  return answer;
};
Worker.prototype.postMessage = function (message) {
  line(message.route).then(() => post.call(this, message));
};
"""


def at(page, key):
    return page.locator(f'[data-key="{key}"]')


def centre(target):
    return target.evaluate(
        """async (element) => {
            const arrivals = element.closest(".arriving")?.getAnimations() ?? [];
            await Promise.allSettled(arrivals.map((animation) => animation.finished));
            element.scrollIntoView({ block: "nearest", inline: "nearest" });
            const { x, y, width, height } = element.getBoundingClientRect();
            return [x + width / 2, y + height / 2];
        }"""
    )


def tap(page, *targets):
    """Taps keys or locators, and waits where a tap would be the second half of a double tap."""
    for target in targets:
        target = at(page, target) if isinstance(target, str) else target
        expect(target).to_be_enabled()
        place = centre(target)
        if math.dist(place, last_tap["place"]) < 60:
            time.sleep(max(0, last_tap["time"] + DOUBLE_TAP_SECONDS - time.monotonic()))
        target.click()
        last_tap.update(place=place, time=time.monotonic())


def double_tap(page, key):
    """Two taps on one spot, whatever the first puts there."""
    expect(at(page, key)).to_be_enabled()
    time.sleep(DOUBLE_TAP_SECONDS)
    place = centre(at(page, key))
    page.mouse.click(*place)
    time.sleep(0.08)
    page.mouse.click(*place)
    last_tap.update(place=place, time=time.monotonic())


def tap_dice(page, hand, keypad="add"):
    tap(page, f"{keypad}-{hand[0]}")
    for before, face in zip(hand, hand[1:], strict=False):
        if face == before:
            at(page, f"{keypad}-{face}").click()
        else:
            tap(page, f"{keypad}-{face}")


def tap_bids(page, *bids):
    for bid in bids:
        tap(page, page.locator(f'[aria-busy="false"] [data-key="bid-{bid}"]'))
        expect(page.locator(f'.history [data-action="{bid}"]')).to_be_attached()


def set_fields(page, **settings):
    """A number or a name is typed, a truth is a checkbox, and a list of one is a choice."""
    for key, value in settings.items():
        field = at(page, key.replace("__", "-"))
        if isinstance(value, bool):
            field.set_checked(value)
        elif isinstance(value, list):
            field.select_option(value)
        else:
            field.select_text()
            page.keyboard.type(str(value))


def set_up_table(page, **settings):
    tap(page, "setup")
    set_fields(page, **settings)
    tap(page, "done")


def said(page):
    return page.locator(".history .bid").evaluate_all("all => all.map(bid => bid.dataset.action)")


def advised(page, action):
    expect(at(page, "advised").locator(".bid")).to_have_attribute("data-action", action)


def solve(page, form):
    tap(page, f"{form}-run")
    expect(at(page, f"{form}-progress")).to_have_attribute("data-stopped", "target")
    if form == "trainer-dice":
        expect(at(page, f"{form}-run")).to_have_text("Play")
        tap(page, f"{form}-run")


def start_long_solve(page, form):
    """No machine reaches this target in the time of a test, and the site has no such strategy."""
    fields = {"cup-0": 5, "cup-1": 4, "target": ["0.00001"], "seconds": ["300"]}
    set_fields(page, **{f"{form}-{name}": value for name, value in fields.items()})
    tap(page, f"{form}-run")
    expect(at(page, f"{form}-gap")).to_have_text(re.compile(r"^\d\d?(\.\d+)?%"))
    expect(at(page, f"{form}-bounds")).to_be_in_viewport()


def finish(page, bid, loser):
    tap_bids(page, bid)
    tap(page, "end-bidding", f"lost-{loser}")


def dice_left(page, *counts):
    expect(page.locator(".seats li b")).to_have_text([str(count) for count in counts])


def save(page, name, **state):
    """Reloads with this as what the page has saved under `name`."""
    expect(page.locator("main .panel").first).to_be_visible()
    page.evaluate(
        "([key, text]) => localStorage.setItem(key, text)", [f"bluff.v1.{name}", json.dumps(state)]
    )
    page.reload()


def paste(page, text):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.evaluate("text => navigator.clipboard.writeText(text)", text)
    at(page, "payoffs").select_text()
    at(page, "payoffs").press("ControlOrMeta+V")


def alert(page):
    return page.get_by_role("alert")


@contextmanager
def downloaded(page):
    """Gives a list, in which the file's text is afterwards."""
    texts = []
    with page.expect_download() as download:
        yield texts
    texts.append(Path(download.value.path()).read_text("utf-8"))


def take_away(page, table, markup):
    with downloaded(page) as texts:
        at(page, f"save-{table}").select_option(markup)
    return texts[0]


def costs(page):
    items = at(page, "review").locator("li").all()
    return [float(item.get_attribute("data-cost")) for item in items]
