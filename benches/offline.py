"""Measures the offline site in Chromium, on a processor that is slowed four times.

    scripts/site && scripts/test setup && target/venv/bin/python benches/offline.py

Chromium's own throttle leaves workers at full speed. So the page's thread and its workers are all
confined to one core, which they share with three busy loops. That needs Linux.
"""

import gzip
import json
import os
import shutil
import statistics
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

import psutil
from playwright.sync_api import Page, sync_playwright

SITE = Path(__file__).parents[1] / "target/site"
RUNS = 11
ROUNDS = {
    "dahua": "6x2 7x4 8x4 9x3 9x6 10x4 10x5 11x4 11x6 12x4 12x6",
    "bar": "9x2 9x4 9x6 10x3 10x4 10x6 11x2 11x4 11x6 12x4 12x6",
    "perudo": "6x2 7x4 8x4 9x3 9x6 10x4 10x5 11x4 11x6 12x4 12x6",
}

WATCH = """
window.longest = 0;
new PerformanceObserver((tasks) => {
  for (const { duration } of tasks.getEntries()) longest = Math.max(longest, duration);
}).observe({ type: "longtask" });
window.timed = async (key, until) => {
  const start = performance.now();
  await new Promise((drawn) => {
    const watch = new MutationObserver(() => {
      if (document.querySelector(until)) drawn(watch.disconnect());
    });
    watch.observe(document.body, { childList: true, subtree: true });
    document.querySelector(`[data-key="${key}"]`).click();
  });
  await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
  return performance.now() - start;
};
"""
SPIN = """() => {
  const start = performance.now();
  for (let turn = 0, sum = 0; turn < 5e7; turn++) window.sum = sum += Math.sqrt(turn);
  return performance.now() - start;
}"""


class Files(SimpleHTTPRequestHandler):
    def log_message(self, *_: Any) -> None:
        pass


def name_of(thread: int) -> str:
    return Path(f"/proc/{thread}/comm").read_text()


@contextmanager
def slowed() -> Iterator[None]:
    cores = sorted(os.sched_getaffinity(0))
    # The scheduler shares a core among sessions, so each loop has its own.
    spin = [sys.executable, "-c", f"import os\nwhile os.getppid() == {os.getpid()}: pass"]
    loops = [subprocess.Popen(spin, start_new_session=True) for _ in range(3)]
    children = psutil.Process().children(recursive=True)

    def confine(slow: list[int], others: list[int]) -> None:
        for child in children:
            with suppress(psutil.Error, OSError):
                is_ours = child.cmdline() == spin or "=renderer" in " ".join(child.cmdline())
                for thread in child.threads():
                    runs_code = thread.id == child.pid or "Worker" in name_of(thread.id)
                    os.sched_setaffinity(thread.id, slow if is_ours and runs_code else others)

    confine(cores[:1], cores[1:])
    try:
        yield
    finally:
        for loop in loops:
            loop.kill()
        confine(cores, cores)


def at(key: str) -> str:
    return f'[data-key="{key}"]'


def sit(page: Page, preset: str, players: int, bids: list[str]) -> None:
    """After one more bid, it is my turn."""
    opener = -(len(bids) + 1) % players
    table = {"cups": [5] * players, "hand": [1, 2, 4, 4, 6], "bids": bids, "opener": opener}
    page.evaluate("text => localStorage.setItem('bluff.v1.table', text)", json.dumps(table))
    page.reload()
    page.click(at("setup"))
    page.select_option(at("table-preset"), preset)
    page.go_back()
    page.wait_for_selector(f'{at("board")}[aria-busy="false"]')


def report(what: str, times: list[float], page: Page) -> None:
    median, longest = statistics.median(times), page.evaluate("longest")
    print(f"{what}: median {median:.0f} ms, most {max(times):.0f}; longest task {longest:.0f}")


def advise(page: Page, preset: str, players: int, bids: list[str]) -> None:
    sit(page, preset, players, bids[:-1])
    # As long as it takes to tap five dice.
    page.wait_for_timeout(3000)
    times = []
    with slowed():
        page.evaluate("longest = 0")
        for _ in range(RUNS):
            page.wait_for_timeout(400)
            times.append(page.evaluate(f"timed('bid-{bids[-1]}', '{at('advised')}')"))
            page.click(at("undo"))
    report(f"{preset}, {players} players, after {bids[-1]}", times, page)


def solve(page: Page) -> None:
    page.click(at("explorer"))
    page.select_option(at("explorer-target"), "0.01")
    page.select_option(at("explorer-seconds"), "300")
    for seat in "01":
        page.fill(at(f"explorer-cup-{seat}"), "4")
    with slowed():
        page.evaluate("longest = 0")
        report("4 dice each to 1%", [page.evaluate("timed('explorer-run', '.hand')")], page)
    page.fill(at("explorer-cup-0"), "5")
    with slowed():
        page.evaluate("longest = 0")
        shown = page.evaluate("timed('explorer-cup-1-more', '.hand:nth-child(252)')")
        report("every hand of five dice", [shown], page)


def main() -> None:
    files = [file for file in SITE.rglob("*") if file.is_file() and file.suffix != ".bluff"]
    size = sum(len(gzip.compress(file.read_bytes(), 6)) for file in files)
    print(f"first load: {size / 1e6:.2f} MB")
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Files, directory=SITE))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"),
            args=["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
        )
        page = browser.new_page(viewport={"width": 360, "height": 640})
        page.add_init_script(WATCH)
        page.goto(f"http://127.0.0.1:{server.server_port}/")
        page.wait_for_selector(at("bid-5x5"))
        usual = statistics.median(page.evaluate(SPIN) for _ in range(5))
        with slowed():
            slow = statistics.median(page.evaluate(SPIN) for _ in range(5))
        print(f"slowed {slow / usual:.1f} times")
        for preset, bids in ROUNDS.items():
            for made in (1, 5, 11):
                advise(page, preset, 6, bids.split()[:made])
        for opening in ("3x6", "2x1"):
            advise(page, "dahua", 2, [opening])
        solve(page)


if __name__ == "__main__":
    main()
