"""Players as the compiled module takes them. One may be a function."""

import os
from collections.abc import Callable, Mapping
from functools import partial
from typing import TypeAlias

from bluff import _native
from bluff._arguments import Path
from bluff.dice._equilibrium import Strategy
from bluff.dice._matches import MatchStrategy, held

Function: TypeAlias = Callable[[tuple[int, ...], tuple[str, ...]], str | Mapping[str, float]]
"""From my dice and the bids so far to an action, or to each action's probability."""

Player: TypeAlias = Path | Strategy | MatchStrategy | Function
"""A name as the commands take it, a strategy or its file, or a function."""

NativeFunction: TypeAlias = Callable[[list[int], list[str]], list[tuple[str, float]]]


def seated(
    player: Player,
) -> Path | _native.Strategy | _native.MatchStrategy | tuple[str, NativeFunction]:
    """The compiled module's form of a player."""
    if isinstance(player, str | Strategy | MatchStrategy | os.PathLike):
        return held(player)
    if not callable(player):
        raise TypeError(f"a player is {player!r}; give a name, a Strategy or a function")
    return getattr(player, "__name__", type(player).__name__), partial(_mix, player)


def _mix(function: Function, dice: list[int], said: list[str]) -> list[tuple[str, float]]:
    hand, bids = tuple(dice), tuple(said)
    try:
        mix = function(hand, bids)
        if isinstance(mix, str):
            return [(mix, 1.0)]
        if not isinstance(mix, Mapping):
            raise TypeError(f"a player gave {mix!r}; return an action, or a dict of probabilities")
        return [(str(action), float(share)) for action, share in mix.items()]
    except Exception as raised:
        raised.add_note(f"The player was asked about the hand {hand} after the bids {bids}.")
        raise
