"""The results of the commands that serve any number of players."""

from fractions import Fraction
from typing import Any

from bluff._result import Floats, Fractions, Result
from bluff.dice._equilibrium import Certificate


class FaceOdds(Result):
    """The chance that each bid on one face is true, as `at_least[count]`."""

    face: int
    zhai: bool
    held: int
    at_least: Floats


class Odds(Result):
    """The `probability` that the last bid is true, and how many `unknown` dice match its face."""

    probability: float | None
    exact: Fraction | None
    calza: float | None
    calza_exact: Fraction | None
    bids: tuple[str, ...]
    hand: str | None
    hand_probability: float | None
    hand_exact: Fraction | None
    unknown: int
    wild: int | None
    held: int | None
    pmf: Floats
    cdf: Floats
    pmf_exact: Fractions | None
    cdf_exact: Fractions | None
    grid: tuple[FaceOdds, ...]


class Rate(Result):
    """A mean, with its 95% confidence interval."""

    rate: float
    standard_error: float
    lower: float
    upper: float


class Choice(Result):
    """One legal action: the `probability` that it is right, and the figures behind it."""

    action: str
    probability: float
    challenged: float | None
    win: float | None
    mix: float | None
    why: dict[str, Any]
    pays: float | None
    cost: float | None


class Belief(Result):
    """What one opponent's cup is `expected` to count towards each face."""

    seat: int
    expected: Floats


class Guarantee(Certificate):
    """What my seat wins `at_least` by drawing from the mix, and whether that `applies` here."""

    at_least: float
    applies: bool
    footing: str
    note: str
    figures: str


class Advice(Result):
    """The best `action`, and all the `options`, best first.

    Their `win` assumes the `opponent`: `equilibrium`, `typical` or `named`. `assumption` says so in
    a sentence.
    """

    action: str
    reason: str
    model: str
    hand: str
    bids: tuple[str, ...]
    risk: float
    table_risk: float
    options: tuple[Choice, ...]
    beliefs: tuple[Belief, ...]
    guarantee: Guarantee | None
    drawn: str | None
    opponent: str | None
    assumption: str | None


class Estimate(Result):
    """The most probable value, with its 95% credible interval."""

    estimate: float
    lower: float
    upper: float


class Profile(Result):
    """One player's habits."""

    name: str
    rounds: int
    cups_seen: int
    honesty: Estimate
    bluff: Estimate
    risk: Estimate
    jump: Estimate


class Learnt(Result):
    """What the logs added, and everyone who is now known."""

    new_rounds: int
    known_rounds: int
    replaced_rounds: int = 0
    players: tuple[Profile, ...]


class Entrant(Result):
    """The shares of the rounds or matches that one player won and lost."""

    name: str
    win: Rate
    loss: Rate


class Learning(Result):
    """How the first player did once it had `profiles` of the others, and its `gain`."""

    rounds: int
    profiles: tuple[Profile, ...]
    player: Entrant
    gain: Rate


class Tournament(Result):
    """The results of an arena. `fair` is what each rate would be among equals."""

    rounds: int
    seed: int
    fair: float
    players: tuple[Entrant, ...]
    learning: Learning | None
    matches: int | None
