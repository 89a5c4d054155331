"""Two-player equilibria, each with bounds that hold in the true game."""

import json
from collections.abc import Callable
from typing import Any, Self

from bluff import _native
from bluff._arguments import Callback, Path, Words, caller, text
from bluff._compiled import Compiled
from bluff._interruption import Interruption
from bluff._result import Floats, Result
from bluff._signals import deferred_termination
from bluff.dice._game import Game, table


class Certificate(Result):
    """Bounds on the opener's win probability. `exploitability` is `upper - lower`."""

    lower: float
    upper: float
    exploitability: float


class Policy(Result):
    """Every hand's mix after one history, as `probabilities[hand, action]`."""

    hands: tuple[str, ...]
    actions: tuple[str, ...]
    probabilities: Floats


class Analysis(Policy):
    """The mix over every legal action, and what each wins, as `values[hand, action]`.

    `reach` is the probability that each hand makes this seat's bids so far.
    """

    seat: int
    reach: Floats
    opponent_reach: float
    values: Floats | None


class Strategy(Compiled[_native.Strategy]):
    """A strategy for each of two seats, from `solve` or from a file. It pickles whole."""

    def __init__(self, path: Path) -> None:
        self._compiled = _native.Strategy.load(path)

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        """Reads the content of a strategy file."""
        return cls._wrap(_native.Strategy.from_bytes(data))

    def to_bytes(self) -> bytes:
        """The content of its file."""
        return self._compiled.to_bytes()

    def save(self, path: Path, *, force: bool = False) -> None:
        """Writes the file that the commands read, whole or not at all. `force` replaces another."""
        self._compiled.save(path, bool(force))

    @property
    def game(self) -> Game:
        """The game that it plays."""
        return Game._wrap(self._compiled.game())

    @property
    def certificate(self) -> Certificate:
        """The bounds that it proves. They are computed, whatever its file claims."""
        return Certificate._parse(self._compiled.certificate(caller()))

    def mix(self, hand: Words, bids: Words = "") -> dict[str, float] | None:
        """One hand's actions and their probabilities, or `None` if it would not have bid so."""
        mix = json.loads(self._compiled.mix(text(hand), text(bids)))
        return None if mix is None else dict(mix)

    def analyse(self, bids: Words = "", *, resolve: bool = False) -> Analysis:
        """Every hand's mix after `bids`, with what each legal action would win.

        With `resolve`, it is what `advise` plays, and the actions always have values.
        """
        return Analysis._parse(self._compiled.analyse(text(bids), resolve, caller()))

    def to_openspiel(self) -> Any:
        """It as an `open_spiel.python.policy.Policy`, whose `game` is OpenSpiel's `liars_dice`.

        The strategy must be for the `openspiel` rules, with equal cups.
        """
        from bluff.dice._openspiel import StrategyPolicy

        return StrategyPolicy(self)

    def __reduce__(self) -> tuple[Callable[[bytes], Self], tuple[bytes]]:
        return self.from_bytes, (self.to_bytes(),)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Strategy):
            return NotImplemented
        return self.to_bytes() == other.to_bytes()

    def __repr__(self) -> str:
        return f"<Strategy for {self.game!r}>"


class Mark(Result):
    """The bounds at one moment of a solve."""

    seconds: float
    lower: float
    upper: float


class Solution(Certificate):
    """A `strategy`, what it proves, and why the solve `stopped`.

    If it is `locked`, the bounds are of the locked game, and `unlocked` hold against anyone.
    `file` is where the strategy is kept, if it is.
    """

    value: float
    iterations: int
    seconds: float
    stopped: str
    strategy: Strategy
    history: tuple[Mark, ...]
    locked: bool
    unlocked: Certificate | None
    file: str | None


class Interrupted(Interruption[Solution]):
    """Ctrl-C ended a solve. Its `solution` so far is a valid strategy, with true bounds."""

    def __str__(self) -> str:
        return f"stopped at an exploitability of {self.solution.exploitability:.2e}"


def solve(
    game: Game | None = None,
    *,
    target: float | None = None,
    time_limit: float | None = None,
    memory_limit: float | None = None,
    out: Path | None = None,
    force: bool = False,
    resume: Path | None = None,
    lock: Path | None = None,
    progress: Callback | None = None,
    threads: int | None = None,
) -> Solution:
    """Solves a game of two players, until the first limit that it meets.

    `target` is the exploitability, `time_limit` is in seconds and `memory_limit` is in GiB. With
    neither of the first two, it stops at 1e-3 or after a minute.
    `out` gets the strategy and, beside it, the solver's state; only `force` replaces a file there.
    Without `out`, a solve that takes over a second is kept in the cache. `resume` goes on from
    either kind of file. Ctrl-C raises `Interrupted`, which holds the solution so far.
    SIGTERM and SIGHUP end the program only once the files are written.
    `lock` is a TOML file that fixes what the seats may do at given histories.
    """
    limits, files = (target, time_limit, memory_limit), (out, resume, lock)
    with deferred_termination():
        document, strategy, stop = _native.dice_solve(
            table(game), limits, files, bool(force), caller(progress, threads)
        )
    solution = Solution._parse(document, strategy=Strategy._wrap(strategy))
    return Interrupted._unless_stopped(solution, stop)


def policy(strategy: Strategy | Path, bids: Words = "", *, resolve: bool = False) -> Policy:
    """Every hand's mix after `bids`. Actions that no hand takes are left out.

    With `resolve`, the rest of the round is solved afresh where the bids leave the strategy's path.
    """
    if resolve:
        return Policy._parse(loaded(strategy).resolved_policy(text(bids), caller()))
    return Policy._parse(loaded(strategy).policy(text(bids)))


def loaded(strategy: Strategy | Path) -> _native.Strategy:
    """The compiled form of a strategy, or of the one in a file."""
    return (strategy if isinstance(strategy, Strategy) else Strategy(strategy))._compiled
