"""The proved value of a match of two players."""

import json
from collections.abc import Callable, Iterable
from typing import Self

from bluff import _native
from bluff._arguments import Callback, Path, caller
from bluff._compiled import Compiled
from bluff._interruption import Interruption
from bluff._result import Floats, Result
from bluff._signals import deferred_termination
from bluff.dice._equilibrium import Certificate, Strategy
from bluff.dice._game import Game, table


class MatchStrategy(Compiled[_native.MatchStrategy]):
    """A strategy for each round of a match, from `match` or from the folder that it wrote."""

    def __init__(self, path: Path) -> None:
        self._compiled = _native.MatchStrategy.load(path)

    @classmethod
    def of(cls, game: Game, rounds: Iterable[Strategy]) -> Self:
        """The match that starts with `game`, from a strategy for each of its rounds."""
        return cls._wrap(
            _native.MatchStrategy.of(game._compiled, [one._compiled for one in rounds])
        )

    @property
    def game(self) -> Game:
        """The table of its first round."""
        return Game._wrap(self._compiled.game())

    @property
    def rounds(self) -> dict[tuple[int, ...], Strategy]:
        """Each round's strategy, by the dice of its opener and of the other."""
        return {one.game.dice: one for one in map(Strategy._wrap, self._compiled.rounds())}

    def __reduce__(self) -> tuple[Callable[..., Self], tuple[Game, list[Strategy]]]:
        return self.of, (self.game, list(self.rounds.values()))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, MatchStrategy):
            return NotImplemented
        return (self.game, self.rounds) == (other.game, other.rounds)

    def __repr__(self) -> str:
        return f"<MatchStrategy for {self.game!r}>"


class MatchBounds(Certificate):
    """Bounds on an opener's chance of the match under perfect play, with `value` their middle.

    `secured` is each seat's guaranteed win probability, and `exploitability` is 1 minus their
    sum. Unlike a round's, it exceeds `upper - lower`.
    """

    value: float
    secured: tuple[float, ...]


class MatchRound(Result):
    """Bounds on an opener's chance of the `round` with these `dice`, and of the match `onward`."""

    dice: tuple[int, ...]
    round: Certificate
    onward: MatchBounds
    winning_is_better: bool


class MatchValues(MatchBounds):
    """The opener's chance of the match, and `values[a, b]` for one with a dice against b."""

    values: Floats
    rounds: tuple[MatchRound, ...]


class MatchSolution(MatchValues):
    """A `strategy`, what it proves, why the solve `stopped`, and the `file` that keeps it."""

    iterations: int
    seconds: float
    stopped: str
    strategy: MatchStrategy
    file: str | None


class MatchInterrupted(Interruption[MatchSolution]):
    """Ctrl-C ended the solve of a match. Its `solution` so far has true bounds."""

    def __str__(self) -> str:
        return f"stopped at a width of {self.solution.upper - self.solution.lower:.2e}"


def match(
    game: Game | None = None,
    *,
    target: float | None = None,
    time_limit: float | None = None,
    memory_limit: float | None = None,
    out: Path | None = None,
    force: bool = False,
    resume: Path | None = None,
    progress: Callback | None = None,
    threads: int | None = None,
) -> MatchSolution:
    """Solves the match of two players that starts with `game`, as `solve` does one round.

    `target` is the exploitability of the match's strategies: by default 0.002.
    `out` and `resume` are folders. Ctrl-C raises `MatchInterrupted`.
    """
    limits, files = (target, time_limit, memory_limit), (out, resume, None)
    with deferred_termination():
        document, strategy, stop = _native.dice_match(
            table(game), limits, files, bool(force), caller(progress, threads)
        )
    solution = MatchSolution._parse(document, strategy=MatchStrategy._wrap(strategy))
    return MatchInterrupted._unless_stopped(solution, stop)


def verify(
    strategy: Strategy | MatchStrategy | Path,
    *,
    progress: Callback | None = None,
    threads: int | None = None,
) -> Certificate:
    """Proves a strategy's bounds from its probabilities. A file that claims more is refused.

    For a match, the result is a `MatchValues`.
    """
    bounds = json.loads(_native.dice_verify(held(strategy), caller(progress, threads)))
    return (MatchValues if "rounds" in bounds else Certificate)._build(bounds)


def held(
    strategy: Strategy | MatchStrategy | Path,
) -> _native.Strategy | _native.MatchStrategy | Path:
    """What has been solved, as the compiled module takes it."""
    return strategy._compiled if isinstance(strategy, Strategy | MatchStrategy) else strategy
