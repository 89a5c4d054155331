"""`cards.bench`: the card game's methods, timed side by side."""

import json

from bluff import _native
from bluff._arguments import DEFAULT, Callback, Path, Words, caller, text, whole
from bluff._result import Result


class _Case(Result):
    method: str
    n: int
    m: int
    threads: int


class Run(_Case):
    """The median `seconds` of one case. `speed_up` is over the memoised recursion, if that ran."""

    seconds: float
    repeats: int
    spread: float
    fastest: float
    slowest: float
    states_per_second: float
    peak_bytes: int
    value: float
    speed_up: float | None
    baseline_seconds: float | None
    baseline_speed_up: float | None


class Skipped(_Case):
    """A case that did not run. Its `cause` is `budget` or `limit`."""

    cause: str
    reason: str


class Benchmark(Result):
    """The `runs`, each method's exponent of `growth` in n, and whether their values `agree`."""

    hidden: int
    runs: tuple[Run, ...]
    growth: dict[str, float]
    skipped: tuple[Skipped, ...]
    disagreement: float | None
    agree: bool
    budget: float
    seconds: float
    version: str
    processor: str
    compiler: str


def bench(
    methods: Words | None = None,
    sizes: Words | None = None,
    *,
    thread_counts: Words | None = None,
    hidden: int | None = None,
    repeats: int = DEFAULT.repeats,
    budget: float = DEFAULT.budget,
    baseline: Benchmark | Path | None = None,
    progress: Callback | None = None,
) -> Benchmark:
    """Times `methods` on hands of each of `sizes`, within `budget` seconds in all.

    `baseline` is an earlier result, or a file of the command's JSON. Its cases become the defaults.
    """
    document = _native.cards_bench(
        (text(methods), text(sizes), text(thread_counts)),
        text(hidden),
        whole("repeats", repeats),
        budget,
        (None, _json(baseline)) if isinstance(baseline, Benchmark) else (baseline, None),
        caller(progress),
    )
    return Benchmark._parse(document)


def _json(earlier: Benchmark) -> str:
    return json.dumps({"hidden": earlier.hidden, "runs": [vars(run) for run in earlier.runs]})
