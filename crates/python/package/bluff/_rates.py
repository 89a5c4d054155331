"""A card strategy that is a Python function, as the sheet of rates that the library reads."""

from collections.abc import Callable, Iterable, Mapping
from typing import TypeAlias

Rates: TypeAlias = Callable[[int, int], Iterable[float] | Mapping[str, float]]
"""From the mover's cards and the opponent's to `bluff`, `believe` and optionally `guess`."""

_NAMES = ("bluff", "believe", "guess", "guess_another")


def name(rates: object) -> str:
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
    if not (is_whole and _are_rates(*row)):
        raise ValueError(
            f"{name(rates)}({n}, {m}) gave {given!r}; return (bluff, believe) or (bluff, believe, "
            "guess), or a dict by those names, where each player's rates add up to between 0 and 1"
        )
    return ",".join(map(repr, [n, m, *row]))


def _are_rates(bluff: float, believe: float, guess: float, another: float) -> bool:
    mixes = ((bluff, guess), (believe, another))
    return all(min(mix) >= 0 and sum(mix) <= 1 + 1e-9 for mix in mixes)
