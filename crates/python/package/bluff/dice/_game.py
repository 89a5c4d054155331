"""The rules, and the table that plays by them."""

import json
import os
from typing import Any, Self

from bluff import _native
from bluff._arguments import DEFAULT, Path, Words, text, whole
from bluff._compiled import Compiled

PRESETS: tuple[str, ...] = tuple(_native.PRESETS)
"""The names of the built-in rule sets, the default first."""


class Rules:
    """A preset or a rules file, with any switches changed: `Rules("perudo", palifico=True)`.

    The switches are those of a rules file; write `raise` as `raise_`. A pickle holds the switches
    themselves, so a worker needs no copy of the file.
    """

    def __init__(self, name: Path = DEFAULT.rules, **switches: str | bool | int) -> None:
        document = _native.dice_rules(os.fspath(name), "{}")
        changes: dict[str, str | bool | int] = {}
        # One at a time, so that an error can name its switch.
        for key, value in switches.items():
            changes[key.removesuffix("_")] = value
            try:
                document = _native.dice_rules(os.fspath(name), json.dumps(changes))
            except ValueError as fault:
                raise ValueError(f"cannot set {key} to {value!r}: {fault}") from None
        self._explanation: dict[str, Any] = json.loads(document)

    @classmethod
    def _parse(cls, document: str) -> Self:
        rules = cls.__new__(cls)
        rules._explanation = json.loads(document)
        return rules

    @property
    def name(self) -> str | None:
        """The preset that has these switches, palifico aside."""
        name: str | None = self._explanation["name"]
        return name

    @property
    def switches(self) -> dict[str, str | bool | int]:
        """Every switch, by its name in a rules file."""
        return dict(self._explanation["rules"])

    @property
    def words(self) -> tuple[str, ...]:
        """The rules in English."""
        return tuple(self._explanation["words"])

    @property
    def toml(self) -> str:
        """The file that sets these rules."""
        return str(self._explanation["toml"])

    def __eq__(self, other: object) -> bool:
        return self.toml == other.toml if isinstance(other, Rules) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.toml)

    def __repr__(self) -> str:
        name = self.name or PRESETS[0]
        changes = sorted(self.switches.items() - Rules(name).switches.items())
        given = (f", {'raise_' if key == 'raise' else key}={value!r}" for key, value in changes)
        return f"Rules({name!r}{''.join(given)})"


class Game(Compiled[_native.Game]):
    """A table: each seat's `dice`, the opener first, or one number for all the `players`."""

    def __init__(
        self,
        dice: Words = DEFAULT.dice,
        rules: Rules | Path = DEFAULT.rules,
        sides: int = DEFAULT.sides,
        *,
        players: int | None = None,
    ) -> None:
        switches = json.dumps((rules if isinstance(rules, Rules) else Rules(rules)).switches)
        self._compiled = _native.Game(
            switches, text(dice), whole("players", players), whole("sides", sides)
        )

    @property
    def dice(self) -> tuple[int, ...]:
        """Each seat's dice, the opener first."""
        return tuple(self._compiled.describe()[1])

    @property
    def rules(self) -> Rules:
        """The rules."""
        return Rules._parse(self._compiled.describe()[0])

    @property
    def sides(self) -> int:
        """The sides of each die."""
        return self._compiled.describe()[2]

    def _key(self) -> tuple[tuple[int, ...], Rules, int]:
        return self.dice, self.rules, self.sides

    def __reduce__(self) -> tuple[type[Self], tuple[object, ...]]:
        return type(self), self._key()

    def __eq__(self, other: object) -> bool:
        return self._key() == other._key() if isinstance(other, Game) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._key())

    def __repr__(self) -> str:
        return f"Game(dice={self.dice}, rules={self.rules!r}, sides={self.sides})"


def table(game: Game | None) -> _native.Game | None:
    """The compiled form of `game`."""
    if game is not None and not isinstance(game, Game):
        raise TypeError(f"the game is {game!r}; give a Game, such as Game((5, 5), 'perudo')")
    return None if game is None else game._compiled
