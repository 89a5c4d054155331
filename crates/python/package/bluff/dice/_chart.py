"""A strategy's chart: what to open, when to challenge and how often to bluff."""

from bluff._arguments import Callback, Path, Words, caller, text
from bluff._result import Floats, Result
from bluff.dice._equilibrium import Certificate, Strategy, loaded


class Opening(Result):
    """One opening bid, how often it is made, and what it then wins."""

    bid: str
    share: float
    win: float


class OpeningHabit(Result):
    """An opening on my `best` face, on an `other`, or on one that is `bare` of wilds."""

    count: int
    face: str
    share: float


class OpeningRow(Result):
    """The openings of the hands whose best face counts `held`."""

    held: int
    dealt: float
    win: float
    habits: tuple[OpeningHabit, ...]


class CriticalOpening(Result):
    """How often the opening is below, at and above the critical bid, and what that bid wins."""

    below: float
    at: float
    above: float
    win: float


class ChallengeRow(Result):
    """How often each count is challenged (NaN where it is too rare), and the best rule."""

    held: int
    rates: Floats
    from_: int | None
    agreement: float


class ChallengeTable(Result):
    """When to challenge, for one size of cup and one way of counting."""

    dice: int
    wild: int | None
    rows: tuple[ChallengeRow, ...]


class Bluffing(Result):
    """The bids at one place in a round: how many are `unlikely`, or on an `empty` face."""

    rounds: float
    unlikely: float
    empty: float


class Chart(Certificate):
    """A summary of a strategy's play against itself. `lengths[n]` of rounds have `n` bids."""

    openings: tuple[Opening, ...]
    opening_rows: tuple[OpeningRow, ...]
    hand: str | None
    hand_openings: tuple[Opening, ...]
    critical: CriticalOpening
    challenges: tuple[ChallengeTable, ...]
    bluffs: tuple[Bluffing, ...]
    lengths: Floats
    critical_lengths: Floats


def chart(
    strategy: Strategy | Path,
    *,
    hand: Words | None = None,
    progress: Callback | None = None,
    threads: int | None = None,
) -> Chart:
    """Sums a strategy up, as `dice thresholds --strategy` does, with the openings of `hand`."""
    return Chart._parse(loaded(strategy).chart(text(hand), caller(progress, threads)))
