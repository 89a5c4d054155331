"""The commands that serve any number of players."""

import json
import os
from collections.abc import Iterable

from bluff import _native
from bluff._arguments import Callback, Path, Words, text, watch, whole
from bluff.dice._equilibrium import Strategy, loaded
from bluff.dice._game import Game, table
from bluff.dice._results import Advice, Card, Learnt, Odds, Tournament


def odds(
    game: Game | None = None,
    *,
    hand: Words | None = None,
    counts: Words | None = None,
    bids: Words = "",
    seat: int | None = None,
) -> Odds:
    """The chance that the last bid is true: blind, or to `seat` (by default, the one to act)."""
    mine, index = _mine(hand, counts), None if seat is None else _index(seat)
    return Odds._parse(table(game).odds(mine, text(bids), index, watch()))


def thresholds(
    game: Game | None = None,
    *,
    hand: Words | None = None,
    counts: Words | None = None,
    risk: float | None = None,
    seat: int = 1,
    equilibrium: bool = False,
    rounds: int | None = None,
    seed: int = 0,
    progress: Callback | None = None,
    threads: int | None = None,
) -> Card:
    """A card of the counts to bid and to challenge, at a `risk` from 0 to 1.

    With `equilibrium`, threshold policies also play `rounds` deals a pair, for their best mix.
    """
    native, seat, watcher = table(game), _index(seat), watch(progress, threads)
    data = json.loads(native.card(_mine(hand, counts), seat, risk, watcher))
    if equilibrium:
        mix = native.threshold_mix(seat, whole("rounds", rounds), whole("seed", seed), watcher)
        data["equilibrium"] = json.loads(mix)
    return Card._build(data)


def advise(
    game: Game | None = None,
    *,
    hand: Words | None = None,
    counts: Words | None = None,
    bids: Words = "",
    model: str | None = None,
    risk: float | None = None,
    opponent: Words | None = None,
    strategy: Strategy | Path | None = None,
    profiles: Path | None = None,
    progress: Callback | None = None,
    threads: int | None = None,
) -> Advice:
    """Ranks my legal actions after `bids`, by `bayes`, `threshold`, `odds` or `equilibrium`.

    A `strategy` brings its own game, and makes `equilibrium` the default in place of `bayes`.
    Without one, `equilibrium` plays a quick solve, which is cached.
    `opponent` is `rational`, `irrational` or a name in `profiles`: one for all, or one for each in
    the order of play after me.
    """
    native, stored = _open(game, strategy)
    if model is None:
        model = "bayes" if stored is None else "equilibrium"
    elif stored is not None and model != "equilibrium":
        raise ValueError(
            f"a strategy is for the equilibrium, not for {model}; leave one of them out"
        )
    adviser = (model, risk, text(opponent, ","))
    document = native.advise(
        _mine(hand, counts), text(bids), adviser, (profiles, stored), watch(progress, threads)
    )
    return Advice._parse(document)


def learn(
    game: Game | None = None,
    *,
    logs: Path | Iterable[Path] = (),
    profiles: Path | None = None,
    progress: Callback | None = None,
    threads: int | None = None,
) -> Learnt:
    """Estimates each player's habits from log files, and keeps them in the file `profiles`.

    That is by default the command's own file. Without logs, it returns what is known.
    """
    paths = [logs] if isinstance(logs, str | os.PathLike) else list(logs)
    return Learnt._parse(table(game).learn(paths, profiles, watch(progress, threads)))


def arena(
    game: Game | None = None,
    *,
    players: Words = ("bayes", "threshold"),
    rounds: int | None = None,
    seed: int = 0,
    learn: int | None = None,
    log: Path | None = None,
    strategy: Strategy | Path | None = None,
    profiles: Path | None = None,
    progress: Callback | None = None,
    threads: int | None = None,
) -> Tournament:
    """Plays `players` against each other: one a seat, or two, the first against the rest.

    A player is a model, a simulated person such as `bluffer`, or a name in `profiles`. With
    `learn`, the first learns the others from that many further rounds, and replays the deals.
    `log` is a CSV file to write the rounds to. `equilibrium` plays `strategy`, as in `advise`.
    """
    schedule = (whole("rounds", rounds), whole("seed", seed), whole("learn", learn), log)
    names = text(players, ",").split(",")
    native, stored = _open(game, strategy)
    document = native.arena(names, schedule, (profiles, stored), watch(progress, threads))
    return Tournament._parse(document)


def _open(
    game: Game | None, strategy: Strategy | Path | None
) -> tuple[_native.Game, _native.Strategy | None]:
    if strategy is None:
        return table(game), None
    stored = loaded(strategy)
    return stored.game() if game is None else table(game), stored


def _index(seat: int) -> int:
    """Arguments and messages count seats from 1, as people do."""
    if seat == 0:
        raise ValueError("invalid value 0 for seat: give a seat's number; the opener's is 1")
    return whole("seat", seat) - 1


def _mine(hand: Words | None, counts: Words | None) -> tuple[str | None, str | None]:
    if hand is not None and counts is not None:
        raise ValueError("give your dice as hand or as counts, not both")
    return text(hand), text(counts)
