"""The weaknesses of one of two players."""

from bluff import _native
from bluff._arguments import Callback, Path, caller
from bluff._result import Result
from bluff.dice._equilibrium import Certificate, Strategy
from bluff.dice._game import Game, table
from bluff.dice._players import Player, seated


class Leak(Result):
    """After `bids`, with `hands`, the player takes `action`, which loses with chance `loss`."""

    seat: int
    bids: tuple[str, ...]
    action: str
    hands: tuple[str, ...]
    share: float
    loss: float
    cost: float
    note: str


class Grade(Result):
    """What the player wins as opener (`lower`), and the response does (`upper`).

    Unless it is `complete`, the player is at least this exploitable.
    """

    lower: float
    upper: float
    exploitability: float
    complete: bool
    histories: int
    seconds: float
    leaks: tuple[Leak, ...]


def grade(
    game: Game | None = None,
    *,
    player: Player,
    time_limit: float | None = None,
    profiles: Path | None = None,
    progress: Callback | None = None,
    threads: int | None = None,
) -> Grade:
    """Seeks a best response to `player`, from each seat.

    A player is a model, a name in `profiles`, a strategy or its file, `"exec:COMMAND"`, or a
    function of `(hand, bids)` that returns an action or a dict of probabilities.
    """
    asker = caller(progress, threads)
    document = _native.dice_grade(table(game), seated(player), time_limit, profiles, asker)
    return Grade._parse(document)


class Tradeoff(Certificate):
    """A strategy's bounds, and its `win` against the player in each seat, to within `margin`."""

    win: tuple[float, ...]
    margin: tuple[float, ...]


class Exploit(Tradeoff):
    """A `strategy` and its figures, those of the `equilibrium`, and a `curve` of all that ran."""

    equilibrium: Tradeoff
    curve: tuple[Tradeoff, ...]
    seconds: float
    strategy: Strategy
    file: str | None


def exploit(
    game: Game | None = None,
    *,
    player: Player,
    safety: float | None = None,
    time_limit: float | None = None,
    curve: bool = False,
    out: Path | None = None,
    force: bool = False,
    profiles: Path | None = None,
    progress: Callback | None = None,
    threads: int | None = None,
) -> Exploit:
    """A strategy that beats `player`, and whose exploitability is at most `safety`.

    The player is any that `grade` takes. With `curve`, other safeties are tried too.
    `out` and `force` are as in `solve`.
    """
    settings, asker = (safety, time_limit, bool(curve)), caller(progress, threads)
    document, strategy = _native.dice_exploit(
        table(game), seated(player), settings, (out, profiles), bool(force), asker
    )
    return Exploit._parse(document, strategy=Strategy._wrap(strategy))
