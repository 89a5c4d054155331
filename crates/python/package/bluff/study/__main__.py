"""The study's command line."""

import argparse
import logging
import sys
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import Any

from bluff import dice, study
from bluff.study._run import MAX_DICE, TARGET

INTERRUPTED = 130


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="python -m bluff.study",
        description="Solve Liar's Dice for every rule set by every pair of cups. "
        "A second run skips the games that are finished.",
    )
    add = parser.add_argument
    add("folder", type=Path, help="where values.csv and values.svg go")
    add("--rules", nargs="+", default=dice.PRESETS, help="presets or rules files (default: all)")
    add("--max-dice", type=int, default=MAX_DICE, help="the largest cup (default: %(default)s)")
    add("--sides", type=int, default=6, help="of each die (default: %(default)s)")
    add("--target", type=float, default=TARGET, help="exploitability (default: %(default)s)")
    add("--time-limit", type=float, metavar="SECONDS", help="for each solve")
    add("--memory-limit", type=float, metavar="GIB", help="for each solve")
    place = parser.add_mutually_exclusive_group().add_argument
    place("--scheduler", metavar="ADDRESS", help="a running dask.distributed scheduler")
    place("--workers", type=int, help="processes of the local cluster (default: one a core)")
    place("--serial", action="store_true", help="solve one game at a time, without Dask")
    return parser


def _client(arguments: argparse.Namespace) -> AbstractContextManager[Any]:
    if arguments.serial:
        return nullcontext()
    if arguments.scheduler is None:
        return study.local_cluster(arguments.workers)
    from distributed import Client

    # Dask would log a traceback for each attempt to reach a scheduler that is gone.
    logging.disable()
    client: AbstractContextManager[Any] = Client(arguments.scheduler)
    return client


def _report(row: study.Row) -> None:
    cups, bounds = f"{row.opener_dice},{row.second_dice}", f"{row.lower:.6f} to {row.upper:.6f}"
    short = "" if row.stopped == "target" else f" (short of the target: {row.stopped})"
    print(f"{row.rules} {cups}: {bounds}{short}", file=sys.stderr)


def main() -> int:
    """Runs the study, and returns the exit code: 2 for bad input, and 1 for other failures."""
    arguments = _parser().parse_args()
    try:
        games = study.games(arguments.rules, arguments.max_dice, arguments.sides)
        with _client(arguments) as client:
            rows = study.run(
                arguments.folder,
                games,
                client=client,
                target=arguments.target,
                time_limit=arguments.time_limit,
                memory_limit=arguments.memory_limit,
                progress=_report,
            )
    except ModuleNotFoundError as missing:
        print(f"error: {missing}; install distributed and matplotlib", file=sys.stderr)
        return 1
    except (ValueError, RuntimeError, OSError) as failure:
        print(f"error: {failure}", *getattr(failure, "__notes__", ()), sep="\n", file=sys.stderr)
        return 2 if isinstance(failure, ValueError) else 1
    except KeyboardInterrupt:
        print("Stopped. The same command goes on from here.", file=sys.stderr)
        return INTERRUPTED
    print(f"{len(rows)} games are in {arguments.folder / 'values.csv'}, and drawn in values.svg.")
    return 0


if __name__ == "__main__":
    sys.exit(main())
