"""The study: on a cluster that loses a worker, restarted, and from its command line."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path
from xml.etree import ElementTree

import psutil
import pytest
from distributed import Client

from bluff import study
from bluff.dice import Game, Rules

GAMES = study.games(["joker", Rules("joker", raise_="strict")], max_dice=2, sides=4)


def test_two_workers_match_the_serial_result_though_one_is_killed() -> None:
    serial = study.run("serial", GAMES)
    seen: list[study.Row] = []
    with study.local_cluster(2) as client:
        pids = client.run(os.getpid)
        assert len({*pids.values(), os.getpid()}) == 3
        family = [psutil.Process(), *psutil.Process().children(recursive=True)]
        listening = [c for p in family for c in p.net_connections() if c.status == "LISTEN"]
        assert {connection.laddr.ip for connection in listening} == {"127.0.0.1"}

        # The victim's one thread is kept busy, so that it is sure to die with games unfinished.
        victim = min(pids)
        client.run(
            lambda dask_worker: dask_worker.executors["default"].submit(time.sleep, 600) and None,
            workers=[victim],
        )

        def kill_midway(row: study.Row) -> None:
            seen.append(row)
            if len(seen) == len(GAMES) // 3:
                assert client.processing()[victim]
                os.kill(pids[victim], signal.SIGKILL)

        assert study.run("cluster", GAMES, client=client, progress=kill_midway) == serial
        assert pids[victim] not in client.run(os.getpid, on_error="ignore").values()

        # The command joins the same scheduler, and finds only the new rule set to do.
        options = "cluster --rules joker dahua --max-dice 1 --sides 4 --scheduler"
        table = Path("cluster/values.csv").read_bytes()
        joined = command(*options.split(), client.scheduler.address)
    assert sorted(seen) == sorted(serial)
    assert table == Path("serial/values.csv").read_bytes()
    assert joined.returncode == 0, joined.stderr
    assert "dahua 1,1" in joined.stderr and "joker" not in joined.stderr


def test_a_lost_scheduler_is_one_line_and_loses_no_row() -> None:
    local = "--host 127.0.0.1 --no-dashboard --dashboard-address 127.0.0.1:0 --scheduler-file at"
    dask = [sys.executable, "-m", "dask"]
    scheduler = subprocess.Popen([*dask, "scheduler", "--port", "0", *local.split()])
    worker = subprocess.Popen([*dask, "worker", "--no-nanny", "--nthreads", "1", *local.split()])
    try:
        with Client(scheduler_file="at", set_as_default=False) as client:
            address = client.scheduler.address
        line = [sys.executable, "-m", "bluff.study", "out", "--scheduler", address]
        with subprocess.Popen(line, stderr=subprocess.PIPE, text=True) as running:
            first = running.stderr.readline()
            scheduler.kill()
            *rows, last = (first + running.stderr.read()).splitlines()
    finally:
        for process in (scheduler, worker):
            process.kill()
            process.wait()
    assert running.returncode == 1 and last.startswith("error: the Dask scheduler was lost")
    assert f"{len(rows)} of 63 games are kept" in last
    assert len(Path("out/values.csv").read_text().splitlines()) == 1 + len(rows) > 1
    assert Path("out/values.svg").exists()


def test_the_table_is_written_through_a_link() -> None:
    Path("values.csv").symlink_to("kept.csv")
    study.run(".", [Game(1, "plain")])
    assert Path("values.csv").is_symlink() and Path("kept.csv").read_text().startswith("rules,")


def test_a_restart_skips_what_is_finished() -> None:
    first: list[study.Row] = []
    second: list[study.Row] = []

    def stop_after_five(row: study.Row) -> None:
        first.append(row)
        if len(first) == 5:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        study.run("out", GAMES, progress=stop_after_five)
    table = Path("out/values.csv")
    # As a spreadsheet saves it in much of Europe.
    text = table.read_text().replace(",", ";").replace(".", ",").replace("\n", "\r\n")
    table.write_bytes(text.encode("utf-8-sig"))
    rows = study.run("out", GAMES, progress=second.append)
    assert first + second == rows and len(rows) == len(GAMES)
    assert ElementTree.parse("out/values.svg").getroot().tag.endswith("svg")
    assert Rules(f"out/{rows[-1].rules}.toml") == GAMES[-1].rules


def test_a_tighter_target_is_solved_again() -> None:
    study.run("out", [Game(1, "plain")], target=0.1)
    (row,) = study.run("out", [Game(1, "plain")], target=1e-4)
    assert row.lower <= 4 / 9 <= row.upper <= row.lower + 1e-4


def test_a_game_that_was_cut_short_is_not_finished() -> None:
    (short,) = study.run("out", [Game(1, "plain")], time_limit=1e-9)
    (whole,) = study.run("out", [Game(1, "plain")])
    assert (short.stopped, whole.stopped) == ("time", "target")


def test_a_shorter_run_keeps_the_better_row() -> None:
    games = [Game(2, "joker")]
    [better] = study.run("out", games, target=0.01)
    assert study.run("out", games, target=1e-6, time_limit=1e-6) == [better]


def test_a_refused_game_loses_no_other() -> None:
    with pytest.raises(ValueError, match="1 of 2 games failed"):
        study.run("out", [Game(500), Game(1)])
    assert len(Path("out/values.csv").read_text().splitlines()) == 2


def test_another_table_is_left_alone() -> None:
    Path("values.csv").write_text("my,own\n")
    refused = command(".", "--serial")
    assert refused.returncode == 2 and "line 1" in refused.stderr
    assert Path("values.csv").read_text() == "my,own\n"


def command(*arguments: str) -> subprocess.CompletedProcess[str]:
    line = [sys.executable, "-m", "bluff.study", *arguments]
    return subprocess.run(line, capture_output=True, text=True, check=False, timeout=120)
