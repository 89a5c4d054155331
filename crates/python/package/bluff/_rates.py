"""A card strategy that is a Python function, as the sheet of rates that the library reads."""

from collections.abc import Callable, Iterable, Mapping
from typing import TypeAlias

Rates: TypeAlias = Callable[[int, int], Iterable[float] | Mapping[str, float]]
"""From the mover's cards and the opponent's to `bluff`, `believe` and optionally `guess`."""

_NAMES = ("bluff", "believe", "guess", "guess_another")


def name(rates: Rates) -> str:
    """What results call it."""
    return str(getattr(rates, "__name__", type(rates).__name__))


def sheet(rates: Rates, n: int, m: int) -> str:
    """Its rates in every state that hands of `n` and `m` lead to."""
    short, long = sorted((n, m))
    states = (
        (mover, opponent)
        for mover in range(1, long + 1)
        for opponent in range(1, (long if mover <= short else short) + 1)
    )
    return "\n".join([",".join(("n", "m", *_NAMES)), *(_row(rates, *state) for state in states)])


def _row(rates: Rates, n: int, m: int) -> str:
    given = rates(n, m)
    try:
        parts = given if isinstance(given, Mapping) else tuple(given)
        named = parts if isinstance(parts, Mapping) else dict(zip(_NAMES, parts, strict=False))
        row = [float(named[key] if key in _NAMES[:2] else named.get(key, 0)) for key in _NAMES]
        is_whole = len(parts) == len(named.keys() & _NAMES)
    except (KeyError, TypeError, ValueError):
        is_whole = False
    if not is_whole or not all(0 <= rate <= 1 for rate in row):
        raise ValueError(
            f"{name(rates)}({n}, {m}) gave {given!r}; return rates from 0 to 1, as (bluff, believe) "
            "or (bluff, believe, guess), or in a dict by those names"
        )
    return ",".join(map(repr, [n, m, *row]))
