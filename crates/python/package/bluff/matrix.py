"""Two-player zero-sum matrix games, solved with a certificate. The row player maximises."""

import json
import warnings
from collections.abc import Sequence
from fractions import Fraction
from os import PathLike
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bluff import _native
from bluff._arguments import DEFAULT, Callback, Path, caller
from bluff._result import Floats, Fractions, Result

__all__ = ["Analysis", "Dominance", "Skipped", "Solution", "solve", "solve_file"]

# From here up, a float may not be the integer that it was made from.
_EXACT_INTEGERS = 2**53


class Skipped(Result):
    """A part of a file that is no part of its game.

    `kind` is `comment`, `name`, `size`, `summary_row` or `summary_column`.
    """

    kind: str
    text: str


class Dominance(Result):
    """A mix of the strategies `by` that is never worse than one, or if `strict`, always better."""

    strict: bool
    by: tuple[int, ...]
    probabilities: tuple[float, ...]


class Analysis(Result):
    """What holds of all the optima. A range is a strategy's least and most probability in them.

    The payoffs are the row player's, against the other player's mix in the solution.
    `value_rises[i, j]` and `value_falls[i, j]` are how fast the value follows one payoff.
    """

    row_unique: bool
    column_unique: bool
    row_range: Floats
    column_range: Floats
    exact_row_range: Fractions | None
    exact_column_range: Fractions | None
    row_payoffs: Floats
    column_payoffs: Floats
    row_dominated: tuple[Dominance | None, ...]
    column_dominated: tuple[Dominance | None, ...]
    value_rises: Floats
    value_falls: Floats


class Solution(Result):
    """Both players' strategies, and the bounds on the value that they prove.

    `row` earns at least `lower`, and `column` concedes at most `upper`. Unless `tight`, trust only
    those bounds. The `exact` fields come from exact arithmetic, and the labels from a file.
    `shape`, the labels, `skipped`, `notes` and, up to 20 by 20, `payoffs` say how it was read.
    """

    shape: tuple[int, ...]
    payoffs: Floats | None
    value: float
    lower: float
    upper: float
    tight: bool
    timed_out: bool
    row: Floats
    column: Floats
    method: str
    seconds: float
    exact: Fraction | None
    exact_row: Fractions | None
    exact_column: Fractions | None
    analysis: Analysis | None
    title: str | None
    players: tuple[str, ...] | None
    row_labels: tuple[str, ...] | None
    column_labels: tuple[str, ...] | None
    notes: tuple[str, ...]
    skipped: tuple[Skipped, ...]


def solve(
    payoffs: ArrayLike | Sequence[object],
    *,
    exact: bool = False,
    analyse: bool = False,
    method: str = DEFAULT.matrix_method,
    time_limit: float | None = None,
    progress: Callback | None = None,
    threads: int | None = None,
) -> Solution:
    """Solves the game with these payoffs to the row player.

    Integers, fractions, decimals and strings such as `"1/3"` are taken exactly. A float of any
    width is read as it prints, so with `exact`, `0.1` is one tenth. A match-up chart's diagonal
    may be NaN. `method` is the one to try first: `auto`, `closed-form`, `lp`, `simplex`, `dense`
    or `exact`. With `analyse`, the solution has an `Analysis` of all the optima.
    Bounds that are not tight, as after `time_limit` seconds, come with a `RuntimeWarning`.
    """
    settings = (method, (bool(exact), bool(analyse)), time_limit, caller(progress, threads))
    array = _array(payoffs)
    is_exact = exact or analyse or method == "exact"
    if array.ndim == 2 and not is_exact and _fits_floats(array, payoffs):
        floats = np.require(array, np.float64, ["C_CONTIGUOUS", "ALIGNED"])
        shape = (array.shape[0], array.shape[1])
        were_float32 = array.dtype.type is np.float32
        return _solution(*_native.matrix_solve_array(floats, shape, were_float32, settings))
    rows = zip(*_lines(payoffs), strict=True) if _is_frame(payoffs) else _lines(payoffs)
    spelt = [[str(int(x) if isinstance(x, bool | np.bool_) else x) for x in row] for row in rows]
    return _solution(*_native.matrix_solve_text(json.dumps(spelt), settings))


def solve_file(
    path: Path,
    *,
    exact: bool = False,
    analyse: bool = False,
    method: str = DEFAULT.matrix_method,
    time_limit: float | None = None,
    delimiter: str | None = None,
    decimal: str | None = None,
    header: bool | None = None,
    row_labels: bool | None = None,
    long: bool | None = None,
    summaries: bool | None = None,
    comments: bool | None = None,
    pairs: bool | None = None,
    unplayed: str | float | Fraction | None = None,
    progress: Callback | None = None,
    threads: int | None = None,
) -> Solution:
    """Solves the game in a file: CSV, TSV, spaced text, JSON, an array or Gambit's `.nfg`.

    The layout is worked out unless given. `delimiter` is `comma`, `semicolon`, `tab`, `pipe`,
    `space` or `aligned`, and `decimal` is `point` or `comma`. `long` reads a line for each cell.
    `summaries` skips rows and columns such as a total, and `comments` lines that start with `# `.
    `pairs` reads `6/4` as both players' payoffs. `unplayed` is the payoff of every pair that has
    none, such as `"50%"`. The other settings are those of `solve`.
    """
    texts = (delimiter, decimal, None if unplayed is None else str(unplayed))
    switches = (header, row_labels, long, summaries, comments, pairs)
    settings = (method, (bool(exact), bool(analyse)), time_limit, caller(progress, threads))
    return _solution(*_native.matrix_solve_file(path, texts, switches, settings))


def _array(payoffs: Any) -> NDArray[Any]:
    """The payoffs in rows. Ragged rows pass, for the library to say which is wrong."""
    if isinstance(payoffs, str | PathLike):
        raise ValueError("give the payoffs in rows; to read a file, use solve_file")
    if np.ma.is_masked(payoffs):
        raise ValueError("some payoffs are masked; give a number for each")
    try:
        array = np.asarray(payoffs)
    except ValueError:
        if all(np.ndim(row) == 1 for row in payoffs):
            return np.asarray(payoffs, dtype=object)
        raise ValueError("give the payoffs as rows of numbers, as in [[3, -1], [-2, 1]]") from None
    if array.ndim != 2 and array.size:
        raise ValueError(
            f"the payoffs have the shape {array.shape}; give rows, as in [[3, -1], [-2, 1]]"
        )
    _native.matrix_check_shape(*(array.shape if array.size else (0, 0)))
    return array


def _is_frame(payoffs: object) -> bool:
    return hasattr(payoffs, "columns")


def _lines(payoffs: Any) -> list[Any]:
    """The rows, or a DataFrame's columns, with each payoff in the type that it was given in.

    NumPy gives a whole table one type, which may round an integer or lengthen a float.
    """
    if _is_frame(payoffs):
        is_pandas = hasattr(payoffs, "items")
        lines = [column for _, column in payoffs.items()] if is_pandas else list(payoffs)
    else:
        is_listed = isinstance(payoffs, Sequence) and not isinstance(payoffs, memoryview)
        lines = list(payoffs if is_listed else np.asarray(payoffs))
    return [line if isinstance(line, Sequence) else np.asarray(line) for line in lines]


def _fits_floats(array: NDArray[Any], given: object) -> bool:
    """Whether `array` holds the payoffs that were given, as doubles can."""
    if array.dtype.kind not in "biuf" or array.dtype.itemsize > 8:
        return False
    # A chart's blank diagonal is filled in as a file's is.
    if array.size > 1 and np.isnan(array.diagonal()).all():
        return False
    types: set[type] = set()
    for line in _lines(given):
        types.update([line.dtype.type] if isinstance(line, np.ndarray) else map(type, line))
    if np.float16 in types or (np.float32 in types and array.dtype.type is not np.float32):
        return False
    has_integers = any(issubclass(each, int | np.integer) for each in types)
    largest = max(-float(array.min()), float(array.max()))
    return not (has_integers and largest >= _EXACT_INTEGERS)


def _solution(document: str, caveat: str | None) -> Solution:
    if caveat:
        warnings.warn(caveat, RuntimeWarning, stacklevel=3)
    return Solution._parse(document)
