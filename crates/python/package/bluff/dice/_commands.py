"""The commands that serve any number of players."""

import os
from collections.abc import Iterable

from bluff import _native
from bluff._arguments import DEFAULT, Callback, Path, Words, caller, seat_index, text, whole
from bluff.dice._equilibrium import Strategy
from bluff.dice._game import Game, table
from bluff.dice._matches import MatchStrategy, held
from bluff.dice._players import Player, seated
from bluff.dice._results import Advice, Learnt, Odds, Tournament


def odds(
    game: Game | None = None,
    *,
    hand: Words | None = None,
    counts: Words | None = None,
    bids: Words = "",
    seat: int | None = None,
) -> Odds:
    """The chance that the last bid is true: blind, or to `seat` (by default, the one to act)."""
    mine, index = _mine(hand, counts), None if seat is None else seat_index(seat)
    return Odds._parse(_native.dice_odds(table(game), mine, text(bids), index, caller()))


def tree(game: Game | None = None) -> str:
    """A small round of two players, by default one die each, as the text of an `.efg`."""
    return _native.dice_tree(table(game or Game(1)), caller())


def advise(
    game: Game | None = None,
    *,
    hand: Words | None = None,
    counts: Words | None = None,
    bids: Words = "",
    seat: int | None = None,
    full_cup: int | None = None,
    model: str | None = None,
    risk: float | None = None,
    opponent: Words | None = None,
    strategy: Strategy | MatchStrategy | Path | None = None,
    profiles: Path | None = None,
    draw: bool = False,
    seed: int | None = None,
    progress: Callback | None = None,
    threads: int | None = None,
) -> Advice:
    """Ranks my legal actions after `bids`, by `bayes`, `threshold`, `odds` or `equilibrium`.

    The default is `equilibrium` for two players with up to five dice each and no calls. It is
    `bayes` at other tables, and with an `opponent` or a `risk`. `equilibrium` plays `strategy`,
    which brings its own game, or else a quick solve, which is cached.
    `opponent` is `rational`, `irrational` or a name in `profiles`: one for all, or one for each in
    the order of play after me. With `draw`, one action is also `drawn` from the mix.
    Where the rules have calls, `seat` asks about one out of turn, and `full_cup` is the dice
    that I began with.
    """
    mine = _mine(hand, counts)
    place = (text(bids), None if seat is None else seat_index(seat), whole("full_cup", full_cup))
    adviser = (model, risk, text(opponent, ","), bool(draw), whole("seed", seed))
    stored, asker = _stored(strategy), caller(progress, threads)
    document = _native.dice_advise(table(game), mine, place, adviser, stored, profiles, asker)
    return Advice._parse(document)


def learn(
    game: Game | None = None,
    *,
    logs: Path | Iterable[Path] = (),
    match: bool = False,
    correction: bool = False,
    separate: bool = False,
    profiles: Path | None = None,
    progress: Callback | None = None,
    threads: int | None = None,
) -> Learnt:
    """Estimates each player's habits from log files, and keeps them in the file `profiles`.

    That is by default the command's own file. Without logs, it returns what is known.
    With `match`, every round has its penalty, even where a log does not show it.
    A log that is much like an earlier one raises `ValueError`, until you say whether it is a
    `correction` of that one or a `separate` log.
    """
    paths = [logs] if isinstance(logs, str | os.PathLike) else list(logs)
    switches = (bool(match), bool(correction), bool(separate))
    return Learnt._parse(
        _native.dice_learn(table(game), paths, switches, profiles, caller(progress, threads))
    )


def arena(
    game: Game | None = None,
    *,
    players: str | Iterable[Player] | None = None,
    match: bool = False,
    rounds: int | None = None,
    seed: int = DEFAULT.seed,
    learn: int | None = None,
    log: Path | None = None,
    force: bool = False,
    strategy: Strategy | MatchStrategy | Path | None = None,
    profiles: Path | None = None,
    progress: Callback | None = None,
    threads: int | None = None,
) -> Tournament:
    """Plays `players` against each other: one a seat, or two, the first against the rest.

    A player is a model, a simulated person such as `bluffer`, a `Bot`, or any that `grade` takes.
    With `learn`, the first learns the others from that many further rounds, and replays the deals.
    `log` is a CSV file to write the rounds to; only `force` replaces one.
    `equilibrium` plays `strategy`, as in `advise`.
    The default is `bayes` against `threshold`. With a `strategy`, it is `equilibrium` against
    `bayes`, or against the one player that is named. With `match`, or the strategy of one,
    they play whole matches, which `rounds` and `learn` then count.
    """
    schedule = (
        bool(match),
        whole("rounds", rounds),
        whole("seed", seed),
        whole("learn", learn),
        log,
        bool(force),
    )
    listed = [players] if isinstance(players, str) else [] if players is None else players
    names = [seated(player) for player in listed]
    stored, asker = _stored(strategy), caller(progress, threads)
    document = _native.dice_arena(table(game), names, schedule, stored, profiles, asker)
    return Tournament._parse(document)


def _stored(
    strategy: Strategy | MatchStrategy | Path | None,
) -> _native.Strategy | _native.MatchStrategy | Path | None:
    return None if strategy is None else held(strategy)


def _mine(hand: Words | None, counts: Words | None) -> tuple[str | None, str | None]:
    return text(hand), text(counts)
