"""Progress, Ctrl-C, the GIL and threads."""

import multiprocessing
import os
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from functools import partial

import numpy as np
import pytest

from bluff import Progress, cards, dice, matrix

# Left alone, each would take minutes.
LONG: dict[str, Callable[..., object]] = {
    "cards.value": partial(cards.value, 500_000, 500_000, method="sweep"),
    "cards.bench": partial(cards.bench, "sweep", [500_000], budget=1e5),
    "cards.simulate": partial(cards.simulate, games=10**9),
    "dice.arena": partial(dice.arena, rounds=10**6),
    "dice.solve": partial(dice.solve, dice.Game(4), target=1e-6, time_limit=120),
}


@pytest.mark.parametrize("name", LONG)
def test_another_thread_runs_meanwhile_and_its_ctrl_c_stops_the_call(name: str) -> None:
    reports: list[Progress] = []
    started = threading.Event()

    def report(progress: Progress) -> None:
        reports.append(progress)
        started.set()

    def press() -> None:
        if started.wait(60):
            os.kill(os.getpid(), signal.SIGINT)

    # A test run in the background inherits a SIGINT that is ignored.
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Thread(target=press, daemon=True).start()
    try:
        with pytest.raises(KeyboardInterrupt):
            LONG[name](progress=report)
    finally:
        signal.signal(signal.SIGINT, previous)
    assert reports[-1].stage and 0 <= reports[-1].fraction < 0.9


@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_signal_ends_the_program_once_the_files_are_written(name: str) -> None:
    script = f"""
import os, signal
from bluff import dice
signal.signal(signal.{name}, signal.SIG_DFL)
dice.solve(dice.Game(4), out="kept", progress=lambda _: os.kill(os.getpid(), signal.{name}))
"""
    ended = subprocess.run([sys.executable, "-c", script], check=False, timeout=120)
    assert ended.returncode == -signal.Signals[name]
    kept = dice.verify("kept")
    resumed = dice.solve(resume="kept", target=kept.exploitability / 2)
    assert resumed.stopped == "target"
    assert kept.lower <= resumed.lower < resumed.upper <= kept.upper


def test_the_gil_is_free_without_a_callback() -> None:
    def press() -> None:
        signal.raise_signal(signal.SIGUSR1)

    # The timer needs the GIL. Were it held, the solve would end on its time limit instead.
    previous = signal.signal(signal.SIGUSR1, signal.default_int_handler)
    threading.Timer(0.3, press).start()
    try:
        with pytest.raises(dice.Interrupted) as raised:
            dice.solve(dice.Game(4), target=1e-6, time_limit=30)
    finally:
        signal.signal(signal.SIGUSR1, previous)
    solution = raised.value.solution
    assert solution.stopped == "interrupt"
    assert dice.verify(solution.strategy).exploitability == solution.exploitability


@pytest.mark.parametrize("name", ["cards.simulate", "dice.solve"])
def test_a_callbacks_exception_stops_the_call(name: str) -> None:
    def refuse(_: Progress) -> None:
        raise LookupError(threading.current_thread().name)

    with pytest.raises(LookupError, match="MainThread"):
        LONG[name](progress=refuse)


def test_the_number_of_threads_changes_nothing() -> None:
    payoffs = np.random.default_rng(3).normal(size=(80, 80))
    one, three = (matrix.solve(payoffs, threads=threads) for threads in (1, 3))
    assert np.array_equal(one.row, three.row)
    with pytest.raises(ValueError, match="from 1 to 1024"):
        cards.value(threads=0)


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_child_can_solve() -> None:
    ours = cards.value(300, 300).value
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(cards.value, (300, 300)).get(60).value == ours
