"""A game that is given by its rules."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple, Protocol, SupportsFloat


class Over(NamedTuple):
    """The game has ended."""

    payoff: SupportsFloat | str
    """What the first player gets."""


class Chance(NamedTuple):
    """Chance moves."""

    probabilities: Mapping[Any, SupportsFloat | str]
    """The probability of each action."""


class Player(NamedTuple):
    """A player chooses."""

    player: int
    """0 or 1."""
    infoset: str
    """All that the player knows. They cannot tell apart two states at which it is the same."""
    actions: Iterable[Any]
    """What they can do. It is the same, and in the same order, at all such states."""


class State(Protocol):
    """A moment in a game, with all that has happened so far.

    If the two payoffs add up to something other than 0, give that as an attribute `payoff_sum`.
    """

    def turn(self) -> Over | Chance | Player:
        """What happens next."""

    def after(self, action: Any, /) -> "State":
        """The new state to which one of this turn's actions leads."""
