"""What to learn by heart: the card, or the table of odds."""

import json

from bluff import _native
from bluff._arguments import DEFAULT, Callback, Words, caller, seat_index, text, whole
from bluff._result import Result
from bluff.dice._game import Game, table
from bluff.dice._results import Rate


class CardRow(Result):
    """Each move's chance in sixths, against a bid with this `need`, by my best raise."""

    later: bool
    need: int
    or_less: bool
    good: dict[str, int]
    poor: dict[str, int]


class Measured(Result):
    """The shares of so many `rounds` that a card won and lost."""

    rounds: int
    win: Rate
    loss: Rate


class Card(Result):
    """A whole policy in words, which `print` shows. With two players its bounds are proved."""

    lines: tuple[str, ...]
    sentences: tuple[str, ...]
    rows: tuple[CardRow, ...]
    lower: float | None
    upper: float | None
    exploitability: float | None
    least_wins: tuple[float, ...]
    against_typical: Measured

    def __str__(self) -> str:
        return "\n".join(self.lines)


class OddsRow(Result):
    """With `held` matching dice: the highest `safe` count, and the lowest to `challenge`."""

    held: int
    safe: int
    safe_probability: float
    challenge: int | None
    challenge_probability: float | None
    critical: int


class HandRow(OddsRow):
    """The thresholds for one face of my hand."""

    face: int
    zhai: bool


class OddsSection(Result):
    """The thresholds for bids on which `wild` is wild."""

    wild: int | None
    blind: OddsRow
    rows: tuple[OddsRow, ...]
    opening: int


class OddsTable(Result):
    """The counts to bid and to challenge, by how many matching dice I hold."""

    risk: float
    unknown: int
    sections: tuple[OddsSection, ...]
    hand: str | None
    faces: tuple[HandRow, ...]
    critical: str | None


def thresholds(
    game: Game | None = None,
    *,
    model: str | None = None,
    hand: Words | None = None,
    counts: Words | None = None,
    risk: float | None = None,
    seat: int = DEFAULT.seat,
    equilibrium: bool = False,
    rounds: int | None = None,
    seed: int = DEFAULT.seed,
    progress: Callback | None = None,
    threads: int | None = None,
) -> Card | OddsTable:
    """The `Card` of the player in `seat`, which is tuned once and then cached.

    `rounds` and `seed` are for its measurement against typical players. With `model="odds"`, a
    `risk` or my dice, it is the `OddsTable` instead. `equilibrium` means `model="card"`.
    """
    mine, chosen = (text(hand), text(counts)), (model or ("card" if equilibrium else None), risk)
    measure, asker = (whole("rounds", rounds), whole("seed", seed)), caller(progress, threads)
    document = _native.dice_thresholds(table(game), mine, seat_index(seat), chosen, measure, asker)
    answer = json.loads(document)
    return Card._build(answer["card"]) if "card" in answer else OddsTable._build(answer)
