"""The n+m+1 card guessing game.

`n` is the mover's unrevealed cards, `m` the opponent's, and `hidden` those face down. `deck` deals
that many cards evenly, in place of `n` and `m`. A value is the mover's win probability. `method` is
`auto`, `sweep`, `band` or `taylor` (proven bounds), `lp`, `exact` (fractions), `naive`, `memo` or
`naive-memo`. An `edge` is a value less a half.
"""

import json
from collections.abc import Iterable, Mapping
from fractions import Fraction

import numpy as np

from bluff import _native, _rates
from bluff._arguments import DEFAULT, Callback, Words, caller, text, whole
from bluff._bench import Benchmark, Run, Skipped, bench
from bluff._rates import Rates
from bluff._result import Floats, Fractions, Result

__all__ = [
    "Advice",
    "Benchmark",
    "Claims",
    "Comparison",
    "ExactMix",
    "Figure",
    "Naming",
    "Recommendation",
    "Run",
    "Series",
    "SeriesRow",
    "Simulation",
    "Skipped",
    "Table",
    "Turn",
    "Value",
    "advise",
    "bench",
    "compare",
    "series",
    "simulate",
    "strategy",
    "table",
    "tree",
    "value",
]


class _Deck(Result):
    n: int
    m: int
    hidden: int


class Value(_Deck):
    """The mover's win probability, with bounds or a fraction if its method gives them."""

    value: float
    edge: float
    lower: float | None
    upper: float | None
    edge_lower: float | None
    edge_upper: float | None
    exact: Fraction | None
    method: str
    seconds: float


class Table(_Deck):
    """The quantity `show` as `values[i, j]`, for `ns[i]`, `ms[j]`. `value` is that of `n`, `m`."""

    value: float
    show: str
    ns: tuple[int, ...]
    ms: tuple[int, ...]
    values: Floats
    lower: Floats | None
    upper: Floats | None
    exact: Fractions | None
    method: str
    seconds: float


class SeriesRow(Result):
    """One deck: the equilibrium's `value` and rates, the `naive` value, and their `gap`."""

    n: int
    m: int
    value: float
    naive: float
    gap: float
    bluff: float
    believe: float
    lower: float | None
    upper: float | None
    edge: float
    edge_lower: float | None
    edge_upper: float | None


class Series(Result):
    """The equilibrium beside the naive recursion, in a row for each size."""

    hidden: int
    ratio: float
    rows: tuple[SeriesRow, ...]
    method: str
    seconds: float


class ExactMix(Result):
    """The probabilities of a `Turn`, as fractions."""

    guess: Fraction
    ask: Fraction
    bluff: Fraction
    believe: Fraction
    guess_another: Fraction
    doubt: Fraction


class Turn(Value):
    """How often the mover guesses, asks and bluffs, and how the opponent replies.

    `matrix` holds the mover's win probability after each of `rows` and `columns`.
    """

    guess: float
    ask: float
    bluff: float
    believe: float
    guess_another: float
    doubt: float
    exact_mix: ExactMix | None
    guess_value: float
    matrix: Floats
    rows: tuple[str, ...]
    columns: tuple[str, ...]


class Figure(Result):
    """A win probability, and its standard error unless it is exact."""

    win: float
    error: float
    exact: bool


class Claims(_Deck):
    """What naive play claims and really wins, and what the equilibrium guarantees."""

    naive_claim: float
    naive_wins: tuple[Figure, ...]
    equilibrium_guarantee: float


class Comparison(Claims):
    """`matchups[first, second]`, and each strategy's `worst_case` against a best response."""

    strategies: tuple[str, ...]
    matchups: Floats
    errors: Floats
    simulated: tuple[bool, ...]
    worst_case: Floats
    worst_case_errors: Floats
    by_size: tuple[Claims, ...]
    seed: int
    seconds: float


class Simulation(_Deck):
    """What the first player won. `expected` is the exact figure, unless a player learns."""

    first: str
    second: str
    games: int
    series: int
    seed: int
    wins: int
    win_rate: float
    standard_error: float
    expected: float | None
    mean_turns: float
    seconds: float


class Naming(Result):
    """One turn of a game in progress."""

    seat: str
    card: int
    shown: bool
    again: bool


class Recommendation(Result):
    """One thing to do, how often, and the cards to do it with."""

    action: str
    probability: float
    cards: tuple[int, ...]


class Advice(_Deck):
    """The equilibrium's `options`, likeliest first, and my chance to `win` against it."""

    seat: str
    history: tuple[Naming, ...]
    options: tuple[Recommendation, ...]
    drawn: dict[str, int] | None
    win: float | None
    hidden_chance: float | None


_Strategies = str | Rates | Iterable[str | Rates] | Mapping[str, str | Rates]


def table(
    n: int = DEFAULT.n,
    m: int = DEFAULT.m,
    *,
    deck: int | None = None,
    hidden: int = DEFAULT.hidden,
    method: str = DEFAULT.cards_method,
    show: str = DEFAULT.show,
    from_: Words | None = None,
    step: int | None = None,
    progress: Callback | None = None,
    threads: int | None = None,
) -> Table:
    """Solves every state up to `n` by `m`, or every `step`th `from_` a pair of hands on.

    `show` is `value`, `bluff`, `believe`, `naive` or `gap`.
    """
    counts = _counts(n, m, deck, hidden)
    window = (text(from_), text(step))
    document, buffers = _native.cards_table(counts, method, show, window, caller(progress, threads))
    data = json.loads(document)
    arrays = {name: np.frombuffer(buffer).reshape(len(data["ns"]), -1) for name, buffer in buffers}
    return Table._build(data, **arrays)


def value(
    n: int = DEFAULT.n,
    m: int = DEFAULT.m,
    *,
    deck: int | None = None,
    hidden: int = DEFAULT.hidden,
    method: str = DEFAULT.cards_method,
    progress: Callback | None = None,
    threads: int | None = None,
) -> Value:
    """Computes one win probability, for hands of up to 10¹⁸ cards."""
    counts = _counts(n, m, deck, hidden)
    return Value._parse(_native.cards_value(counts, method, caller(progress, threads)))


def tree(
    n: int = DEFAULT.n,
    m: int = DEFAULT.m,
    *,
    deck: int | None = None,
    hidden: int = DEFAULT.hidden,
    guess: str = "any",
) -> str:
    """The whole game as the text of an `.efg`. A guess must name `any` hidden card, or `all`."""
    if guess not in ("any", "all"):
        raise ValueError(f"invalid value {guess!r} for guess: give 'any' or 'all'")
    return _native.cards_tree(_counts(n, m, deck, hidden), guess == "all", caller())


def strategy(
    n: int = DEFAULT.n,
    m: int = DEFAULT.m,
    *,
    deck: int | None = None,
    hidden: int = DEFAULT.hidden,
    method: str = DEFAULT.cards_method,
    progress: Callback | None = None,
    threads: int | None = None,
) -> Turn:
    """Says how often to guess, ask and bluff, and how often to believe."""
    counts = _counts(n, m, deck, hidden)
    return Turn._parse(_native.cards_strategy(counts, method, caller(progress, threads)))


def series(
    sizes: Words | None = None,
    *,
    ratio: float = DEFAULT.ratio,
    hidden: int = DEFAULT.hidden,
    progress: Callback | None = None,
    threads: int | None = None,
) -> Series:
    """Solves n against `ratio` times n cards, with and without bluffs, for each n of `sizes`."""
    document = _native.cards_series(text(sizes), ratio, str(hidden), caller(progress, threads))
    return Series._parse(document)


def compare(
    n: int = DEFAULT.n,
    m: int = DEFAULT.m,
    *,
    deck: int | None = None,
    hidden: int = DEFAULT.hidden,
    strategies: _Strategies | None = None,
    by_size: bool = False,
    seed: int = DEFAULT.seed,
    progress: Callback | None = None,
    threads: int | None = None,
) -> Comparison:
    """Plays `strategies` (by default, all) against each other and against a best response.

    A strategy is a name, `"file:RATES.csv"`, or a function of `n` and `m`. That returns the rate at
    which a mover with `n` cards bluffs, the rate at which an opponent with `m` believes them, and
    optionally the mover's rate of guessing. The keys of a dict name its functions.
    """
    counts = _counts(n, m, deck, hidden)
    document = _native.cards_compare(
        counts,
        None if strategies is None else _entrants(strategies, counts, by_size),
        by_size,
        whole("seed", seed),
        caller(progress, threads),
    )
    return Comparison._parse(document)


def simulate(
    n: int = DEFAULT.n,
    m: int = DEFAULT.m,
    *,
    deck: int | None = None,
    hidden: int = DEFAULT.hidden,
    first: str = DEFAULT.player,
    second: str = DEFAULT.player,
    games: int | None = None,
    series: int | None = None,
    seed: int = DEFAULT.seed,
    progress: Callback | None = None,
    threads: int | None = None,
) -> Simulation:
    """Plays seeded games with real cards. `adaptive` starts afresh after each `series` of them."""
    document = _native.cards_simulate(
        _counts(n, m, deck, hidden),
        (first, second),
        (text(games), text(series)),
        whole("seed", seed),
        caller(progress, threads),
    )
    return Simulation._parse(document)


def advise(
    hand: Words,
    named: Words = "",
    *,
    opponent_cards: int | None = None,
    hidden: int = DEFAULT.hidden,
    draw: bool = False,
    seed: int | None = None,
    progress: Callback | None = None,
    threads: int | None = None,
) -> Advice:
    """Says what to do with `hand`, after the cards `named`, oldest first.

    Mark each of your own asks: `"7+"` if the card was shown, and `"7-"` if not. With `draw` or a
    `seed`, one move is also drawn with the advised probabilities.
    """
    document = _native.cards_advise(
        text(hand),
        text(named),
        (text(opponent_cards), text(hidden)),
        bool(draw),
        whole("seed", seed),
        caller(progress, threads),
    )
    return Advice._parse(document)


_Counts = tuple[str | None, str | None, str | None, str]


def _entrants(
    strategies: _Strategies, counts: _Counts, by_size: bool
) -> list[tuple[str, str | None]]:
    def entrant(name: str, strategy: str | Rates) -> tuple[str, str | None]:
        if not callable(strategy):
            return str(strategy), None
        return name, _rates.sheet(strategy, *_native.cards_compared_hands(counts, by_size))

    if isinstance(strategies, Mapping):
        return [entrant(str(name), each) for name, each in strategies.items()]
    if isinstance(strategies, str) or not isinstance(strategies, Iterable):
        strategies = [strategies]
    return [entrant(_rates.name(each), each) for each in strategies]


def _counts(n: int, m: int, deck: int | None, hidden: int) -> _Counts:
    if deck is not None and (n, m) == (DEFAULT.n, DEFAULT.m):
        return None, None, str(deck), str(hidden)
    return str(n), str(m), text(deck), str(hidden)
