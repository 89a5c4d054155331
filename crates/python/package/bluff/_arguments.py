"""Python's values, as the compiled module takes them."""

import json
import operator
from collections.abc import Callable, Iterable
from os import PathLike
from types import SimpleNamespace
from typing import NamedTuple, SupportsIndex, TypeAlias, overload

from bluff import _native

DEFAULT = SimpleNamespace(**json.loads(_native.defaults()))
"""What the application assumes, so that signatures show it."""

MAX_THREADS: int = DEFAULT.max_threads
MAX_WHOLE = 2**64 - 1


class Progress(NamedTuple):
    """How far a long call has come."""

    stage: str
    """What is being done, in a few words."""
    fraction: float
    """The share of this stage that is finished. It may be an estimate."""
    bounds: tuple[float, float] | None
    """The bounds on the value so far, where the method has them."""


Path: TypeAlias = str | PathLike[str]
Callback: TypeAlias = Callable[[Progress], object]
Words: TypeAlias = str | int | Iterable[str | int]
"""Text as the command takes it, or a list of its parts."""
Caller: TypeAlias = tuple[Callable[[str, float, tuple[float, float] | None], object] | None, int]


def caller(progress: Callback | None = None, threads: int | None = None) -> Caller:
    """Who is told of a call's progress, and how many threads it has."""
    count = whole("threads", threads)
    if count is not None and not 1 <= count <= MAX_THREADS:
        raise _invalid("threads", count, f"give a whole number from 1 to {MAX_THREADS}")
    if progress is None:
        return None, count or 0
    if not callable(progress):
        raise TypeError(f"progress is {progress!r}; give a function, such as progress=print")
    return lambda *report: progress(Progress(*report)), count or 0


@overload
def whole(name: str, value: float) -> int: ...
@overload
def whole(name: str, value: None) -> None: ...
def whole(name: str, value: float | None) -> int | None:
    """A count or a seed. A float such as `1e6` will do."""
    if value is None:
        return None
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if not isinstance(value, SupportsIndex):
        raise _invalid(name, value, "give a whole number")
    number = operator.index(value)
    if number < 0:
        raise _invalid(name, number, "it cannot be negative; give a whole number")
    if number > MAX_WHOLE:
        raise _invalid(name, number, "it is too large; give a smaller whole number")
    return number


@overload
def text(words: Words, separator: str = ...) -> str: ...
@overload
def text(words: None, separator: str = ...) -> None: ...
def text(words: Words | None, separator: str = " ") -> str | None:
    """The text that the libraries' readers take, so that they alone judge it."""
    if words is None or isinstance(words, str):
        return words
    return separator.join(map(str, words)) if isinstance(words, Iterable) else str(words)


def seat_index(seat: int) -> int:
    """Arguments and messages count seats from 1, as people do."""
    if seat == 0:
        raise ValueError("invalid value 0 for seat: give a seat's number; the opener's is 1")
    return whole("seat", seat) - 1


def _invalid(name: str, value: object, fix: str) -> ValueError:
    return ValueError(f"invalid value {value!r} for {name}: {fix}")
