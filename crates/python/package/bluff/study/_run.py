"""Solving the study's games, here or on a Dask cluster."""

import itertools
import pathlib
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import closing, contextmanager
from typing import Any, NamedTuple

from bluff import dice
from bluff._arguments import Path, whole
from bluff._native import write_whole
from bluff.dice import Game, Rules
from bluff.study import _table
from bluff.study._table import Row

TARGET = 1e-3
MAX_DICE = 3
WORKER_SHARE = 0.6


class _Limits(NamedTuple):
    target: float
    time_limit: float | None
    memory_limit: float | None


def games(
    rules: Iterable[Rules | Path] = dice.PRESETS, max_dice: int = MAX_DICE, sides: int = 6
) -> list[Game]:
    """Every rule set by every pair of cups of up to `max_dice` dice."""
    most = Game(whole("max_dice", max_dice), "plain", sides).dice[0]
    cups = list(itertools.product(range(1, most + 1), repeat=2))
    return [Game(pair, each, sides) for each in rules for pair in cups]


@contextmanager
def local_cluster(workers: int | None = None) -> Iterator[Any]:
    """A `distributed.Client` of worker processes, by default one a core, on loopback alone."""
    from distributed import Client, LocalCluster

    if whole("workers", workers) == 0:
        raise ValueError("invalid value 0 for workers: give a whole number, 1 or more")
    cluster = LocalCluster(
        n_workers=workers,
        threads_per_worker=1,
        processes=True,
        host="127.0.0.1",
        dashboard_address=None,
        worker_dashboard_address="127.0.0.1:0",
        # Without a dashboard the scheduler still serves its health checks, so they need a place.
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
    )
    with cluster, Client(cluster, set_as_default=False) as client:
        yield client


def run(
    folder: Path,
    games: Iterable[Game],
    *,
    client: Any = None,
    target: float = TARGET,
    time_limit: float | None = None,
    memory_limit: float | None = None,
    progress: Callable[[Row], object] | None = None,
) -> list[Row]:
    """Solves `games` on a `distributed.Client`, or else one by one here, and returns their rows.

    `folder` gets `values.csv`, which is saved after each game, and `values.svg`. A game that is in
    the table already, within `target`, is skipped; one that a limit cut short is solved again,
    and keeps its better row. `progress` is given each new row. If some games fail, the others are
    finished before the first failure is raised. A lost scheduler raises `ConnectionError`, and the
    finished rows are kept.
    """
    # Imported before the work, so that a missing Matplotlib is found at once.
    from bluff.study._plot import draw

    wanted = {_table.key(game): game for game in games}
    if not wanted:
        raise ValueError("the study has no games; give at least one")
    folder = pathlib.Path(folder)
    folder.mkdir(parents=True, exist_ok=True)
    table = folder / "values.csv"
    rows = _table.read(table)
    for rules in {game.rules for game in wanted.values()}:
        if (name := _table.label(rules)) not in dice.PRESETS:
            write_whole(folder / f"{name}.toml", rules.toml.encode())

    finished = {key for key, row in rows.items() if 0 <= row.exploitability <= target}
    missing = [game for key, game in wanted.items() if key not in finished]
    limits = _Limits(target, time_limit, memory_limit)
    failures = []
    with closing(_outcomes(missing, client, limits)) as outcomes:
        for outcome in outcomes:
            if isinstance(outcome, Exception):
                failures.append(outcome)
                continue
            earlier = rows.get(outcome.key)
            if earlier is None or not 0 <= earlier.exploitability < outcome.exploitability:
                rows[outcome.key] = outcome
                _table.write(table, rows.values())
            if progress is not None:
                progress(outcome)

    solved = [rows[key] for key in wanted if key in rows]
    if solved:
        write_whole(folder / "values.svg", draw(solved))
    if failures and isinstance(failures[-1], ConnectionError):
        kept = f"{len(solved)} of {len(wanted)} games are kept in {table}"
        raise ConnectionError(f"{failures[-1]}; {kept}, and a second run goes on from there")
    if failures:
        failures[0].add_note(f"{len(failures)} of {len(wanted)} games failed.")
        raise failures[0]
    return solved


def _outcomes(
    games: Sequence[Game], client: Any, limits: _Limits
) -> Generator[Row | Exception, None, None]:
    """Each game's row or failure, as it comes. Closing it drops the work that is still queued."""
    if client is None:
        yield from (_solve(game, limits, None) for game in games)
        return
    from distributed import KilledWorker, as_completed
    from distributed.comm import CommClosedError

    # Dask gives each task one thread. The largest go first, so that none is left to run alone.
    futures = [
        client.submit(_solve_on_worker, game, limits, priority=sum(game.dice), pure=False)
        for game in games
    ]
    try:
        for future in as_completed(futures, loop=client.loop):
            try:
                yield future.result()
            except KilledWorker as killed:
                game = games[futures.index(future)]
                yield RuntimeError(f"{game!r} killed its workers; set a memory limit ({killed})")
    except (CancelledError, CommClosedError):
        yield ConnectionError("the Dask scheduler was lost, or dropped the work")
    finally:
        # Unlike cancelling, this needs no answer from the scheduler.
        for future in futures:
            future.release()


def _solve_on_worker(game: Game, limits: _Limits) -> Row | Exception:
    """Workers may share a machine, so by default a solve keeps to its own worker's memory."""
    from distributed import get_worker

    worker = get_worker()
    if limits.memory_limit is None and (room := worker.memory_manager.memory_limit):
        limits = limits._replace(memory_limit=WORKER_SHARE * room / worker.state.nthreads / 2**30)
    return _solve(game, limits, 1)


def _solve(game: Game, limits: _Limits, threads: int | None) -> Row | Exception:
    try:
        found = dice.solve(game, **limits._asdict(), threads=threads)
    except (ValueError, RuntimeError) as failure:
        failure.add_note(f"The game was {game!r}.")
        return failure
    bounds = (found.value, found.lower, found.upper, found.exploitability)
    return Row(*_table.key(game), *bounds, found.iterations, found.stopped)
