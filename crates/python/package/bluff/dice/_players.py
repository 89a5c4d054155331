"""Players as the compiled module takes them. One may be a function, or an object."""

import json
import os
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, Protocol, TypeAlias, runtime_checkable

from bluff import _native
from bluff._arguments import Path
from bluff.dice._equilibrium import Strategy
from bluff.dice._matches import MatchStrategy, held

Function: TypeAlias = Callable[[tuple[int, ...], tuple[str, ...]], str | Mapping[str, float]]
"""From my dice and the bids so far to an action, or to each action's probability."""


@runtime_checkable
class Bot(Protocol):
    """A player that is asked about one turn at a time, and may remember.

    If it has a method `observe`, that is called with each showdown.
    """

    def act(self, turn: dict[str, Any], /) -> str:
        """One of `turn["legal"]`. The turn is what a `bot:COMMAND` reads."""


Player: TypeAlias = Path | Strategy | MatchStrategy | Function | Bot
"""A name as the commands take it, a strategy or its file, a function, or a bot."""

NativeFunction: TypeAlias = Callable[[list[int], list[str]], list[tuple[str, float]]]
NativeBot: TypeAlias = tuple[str, Callable[[str], str], Callable[[str], None]]


def seated(
    player: Player,
) -> Path | _native.Strategy | _native.MatchStrategy | tuple[str, NativeFunction] | NativeBot:
    """The compiled module's form of a player."""
    if isinstance(player, str | Strategy | MatchStrategy | os.PathLike):
        return held(player)
    if isinstance(player, Bot):
        return type(player).__name__, partial(_act, player), partial(_observe, player)
    if not callable(player):
        raise TypeError(f"a player is {player!r}; give a name, a Strategy, a function or a bot")
    return getattr(player, "__name__", type(player).__name__), partial(_mix, player)


def _act(bot: Bot, turn: str) -> str:
    action = bot.act(json.loads(turn))
    if not isinstance(action, str):
        raise TypeError(f'a bot gave {action!r}; return one of turn["legal"]')
    return action


def _observe(bot: Bot, showdown: str) -> None:
    if hasattr(bot, "observe"):
        bot.observe(json.loads(showdown))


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
