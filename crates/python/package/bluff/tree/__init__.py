"""Any two-player zero-sum game tree, solved with bounds that prove the answer.

A game is the path or the text of an `.efg` file, the first `State` of a game whose rules are
written in Python, or an OpenSpiel game.
"""

import json
import pathlib
from fractions import Fraction
from os import PathLike
from typing import Any

from bluff import _native
from bluff._arguments import Callback, caller
from bluff._interruption import Interruption
from bluff._result import Floats, Fractions, Result
from bluff.tree import _openspiel
from bluff.tree._rules import Chance, Over, Player, State

__all__ = [
    "Bounds",
    "Chance",
    "Decision",
    "Interrupted",
    "Over",
    "Player",
    "Solution",
    "State",
    "solve",
    "verify",
]


class Bounds(Result):
    """What a pair of strategies proves about the first player's payoff."""

    lower: float
    """The first player's strategy gets at least this."""
    upper: float
    """The second player's holds them to at most this."""


class Decision(Result):
    """The play at one information set."""

    infoset: int
    name: str
    path: str | None
    """For a set without a name in a small tree, the actions that lead to its first node."""
    reach: float
    """The probability that a game comes here."""
    actions: tuple[str, ...]
    probabilities: Floats
    exact_probabilities: Fractions | None
    values: Floats
    """What the player who chooses here can expect from each action."""


class Solution(Result):
    """Both players' strategies, and the bounds that they prove on the first player's payoff."""

    value: float
    lower: float
    upper: float
    exact: Fraction | None
    status: str
    """`solved`, `time_limit` or `cancelled`."""
    method: str
    seconds: float
    nodes: int
    players: tuple[str, ...]
    strategies: tuple[tuple[Decision, ...], ...]
    """Each player's information sets."""

    def to_openspiel(self, game: Any) -> Any:
        """Both strategies as a `TabularPolicy`, for the OpenSpiel game that was solved.

        With simultaneous moves, it is a policy for `pyspiel.convert_to_turn_based(game)`.
        """
        mixes = (
            (each.name, zip(each.actions, each.probabilities, strict=True))
            for strategy in self.strategies
            for each in strategy
        )
        return _openspiel.policy(game, mixes)


class Interrupted(Interruption[Solution]):
    """Ctrl-C ended a solve. Its `solution` so far has true bounds."""

    def __str__(self) -> str:
        return f"stopped with the bounds {self.solution.upper - self.solution.lower:.1e} apart"


def solve(
    game: Any,
    *,
    target: float | None = None,
    exact: bool = False,
    time_limit: float | None = None,
    progress: Callback | None = None,
    threads: int | None = None,
) -> Solution:
    """Finds an equilibrium, with bounds at most `target` apart, or with `exact` in fractions.

    The target is a billionth of the payoffs' spread unless it is given. A solve that is stopped
    by `time_limit` gives its best strategies and true bounds, with a `RuntimeWarning`. Without
    `target` or `exact`, the limit is a minute. Playing out the rules counts towards `time_limit`,
    and raises a `RuntimeError` if it takes longer.
    """
    settings = (target, bool(exact), time_limit, caller(progress, threads))
    document, stop = _native.tree_solve(_game(game), *settings)
    return Interrupted._unless_stopped(Solution._parse(document), stop)


def verify(game: Any, strategies: Any, *, threads: int | None = None) -> Bounds:
    """Grades a `Solution`, a strategy file or its text, or the same JSON as a `dict`."""
    if isinstance(strategies, Solution):
        strategies = {"strategies": [list(map(_entry, own)) for own in strategies.strategies]}
    if isinstance(strategies, dict):
        strategies = json.dumps(strategies, default=_plain)
    if not isinstance(strategies, str | PathLike):
        raise TypeError(
            "the strategies must be a Solution, a dict or a strategy file, "
            f"but are of the type {type(strategies).__name__}"
        )
    given = _text_or_path(strategies, ("{", "NE,"))
    return Bounds._parse(_native.tree_verify(_game(game), given, caller(None, threads)))


def _plain(value: Any) -> object:
    """NumPy's arrays and numbers as Python's, and a fraction as its text."""
    return value.tolist() if hasattr(value, "tolist") else str(value)


def _entry(decision: Decision) -> dict[str, object]:
    mix = decision.probabilities.tolist()
    return {"infoset": decision.infoset, "name": decision.name, "probabilities": mix}


def _text_or_path(given: str | PathLike[str], openings: tuple[str, ...]) -> str | pathlib.Path:
    """A string is the text itself if it starts as such a text must, and otherwise a path."""
    if isinstance(given, str) and given.lstrip("\ufeff \t\r\n").startswith(openings):
        return given
    return pathlib.Path(given)


def _game(game: Any) -> object:
    if isinstance(game, str | PathLike):
        return _text_or_path(game, ("EFG 2",))
    if _openspiel.is_game(game):
        return _openspiel.Spiel.start(game)
    if isinstance(game, type) or not (hasattr(game, "turn") and hasattr(game, "after")):
        raise TypeError(
            f"this {type(game).__name__} is not a game; give an .efg file, an OpenSpiel game, "
            "or a first state that has the methods turn() and after()"
        )
    return game
