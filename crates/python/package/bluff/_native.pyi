"""The compiled module. Results cross as the commands' JSON; see the Rust source for each tuple."""

from collections.abc import Callable, Sequence
from os import PathLike
from typing import Self, TypeAlias, final

import numpy as np
from numpy.typing import NDArray

__all__ = [
    "PRESETS",
    "VERSION",
    "Game",
    "Match",
    "MatchStrategy",
    "Strategy",
    "cards_advise",
    "cards_bench",
    "cards_compare",
    "cards_compared_hands",
    "cards_series",
    "cards_simulate",
    "cards_strategy",
    "cards_table",
    "cards_tree",
    "cards_value",
    "defaults",
    "dice_advise",
    "dice_arena",
    "dice_exploit",
    "dice_grade",
    "dice_learn",
    "dice_match",
    "dice_odds",
    "dice_rules",
    "dice_solve",
    "dice_thresholds",
    "dice_tree",
    "dice_verify",
    "matrix_check_shape",
    "matrix_solve_array",
    "matrix_solve_file",
    "matrix_solve_text",
    "tree_solve",
    "tree_verify",
    "write_whole",
]

_Path: TypeAlias = str | PathLike[str]
_Caller: TypeAlias = tuple[Callable[[str, float, tuple[float, float] | None], object] | None, int]
_Counts: TypeAlias = tuple[str | None, str | None, str | None, str]
_Settings: TypeAlias = tuple[str, tuple[bool, bool], float | None, _Caller]
_Answer: TypeAlias = tuple[str, str | None]
_Texts: TypeAlias = tuple[str | None, str | None]
_Held: TypeAlias = Strategy | MatchStrategy | _Path
_Function: TypeAlias = tuple[str, Callable[[list[int], list[str]], list[tuple[str, float]]]]
_Bot: TypeAlias = tuple[str, Callable[[str], str], Callable[[str], None]]
_Player: TypeAlias = _Held | _Function | _Bot

VERSION: str
PRESETS: list[str]

def defaults() -> str: ...
def write_whole(path: _Path, content: bytes) -> None: ...
def cards_table(
    counts: _Counts, method: str, show: str, window: _Texts, caller: _Caller
) -> tuple[str, list[tuple[str, bytearray]]]: ...
def cards_tree(counts: _Counts, guesses_all: bool, caller: _Caller) -> str: ...
def cards_value(counts: _Counts, method: str, caller: _Caller) -> str: ...
def cards_strategy(counts: _Counts, method: str, caller: _Caller) -> str: ...
def cards_bench(
    lists: tuple[str | None, str | None, str | None],
    hidden: str | None,
    repeats: int,
    budget: float,
    baseline: tuple[_Path | None, str | None],
    caller: _Caller,
) -> str: ...
def cards_series(sizes: str | None, ratio: float, hidden: str, caller: _Caller) -> str: ...
def cards_compare(
    counts: _Counts,
    strategies: Sequence[tuple[str, str | None]] | None,
    by_size: bool,
    seed: int,
    caller: _Caller,
) -> str: ...
def cards_compared_hands(counts: _Counts, by_size: bool) -> tuple[int, int]: ...
def cards_simulate(
    counts: _Counts, players: tuple[str, str], schedule: _Texts, seed: int, caller: _Caller
) -> str: ...
def cards_advise(
    hand: str, named: str, counts: _Texts, draw: bool, seed: int | None, caller: _Caller
) -> str: ...
def tree_solve(
    game: object, target: float | None, exact: bool, time_limit: float | None, caller: _Caller
) -> tuple[str, BaseException | None]: ...
def tree_verify(game: object, strategies: str | PathLike[str], caller: _Caller) -> str: ...
def matrix_check_shape(rows: int, columns: int) -> None: ...
def matrix_solve_array(
    payoffs: NDArray[np.float64], shape: tuple[int, int], were_float32: bool, settings: _Settings
) -> _Answer: ...
def matrix_solve_text(text: str, settings: _Settings) -> _Answer: ...
def matrix_solve_file(
    path: _Path,
    texts: tuple[str | None, ...],
    switches: tuple[bool | None, ...],
    settings: _Settings,
) -> _Answer: ...
def dice_rules(name: str, changes: str) -> str: ...
def dice_tree(game: Game | None, caller: _Caller) -> str: ...
def dice_odds(
    game: Game | None, mine: _Texts, bids: str, seat: int | None, caller: _Caller
) -> str: ...
def dice_thresholds(
    game: Game | None,
    mine: _Texts,
    seat: int,
    model: tuple[str | None, float | None],
    measure: tuple[int | None, int],
    caller: _Caller,
) -> str: ...
def dice_advise(
    game: Game | None,
    mine: _Texts,
    place: tuple[str, int | None, int | None],
    adviser: tuple[str | None, float | None, str | None, bool, int | None],
    strategy: _Held | None,
    profiles: _Path | None,
    caller: _Caller,
) -> str: ...
def dice_learn(
    game: Game | None,
    logs: Sequence[_Path],
    switches: tuple[bool, bool, bool],
    profiles: _Path | None,
    caller: _Caller,
) -> str: ...
def dice_arena(
    game: Game | None,
    players: Sequence[_Player],
    schedule: tuple[bool, int | None, int, int | None, _Path | None, bool],
    strategy: _Held | None,
    profiles: _Path | None,
    caller: _Caller,
) -> str: ...
def dice_exploit(
    game: Game | None,
    player: _Player,
    settings: tuple[float | None, float | None, bool],
    files: Sequence[_Path | None],
    force: bool,
    caller: _Caller,
) -> tuple[str, Strategy]: ...
def dice_grade(
    game: Game | None,
    player: _Player,
    time_limit: float | None,
    profiles: _Path | None,
    caller: _Caller,
) -> str: ...
def dice_solve(
    game: Game | None,
    limits: Sequence[float | None],
    files: Sequence[_Path | None],
    force: bool,
    caller: _Caller,
) -> tuple[str, Strategy, BaseException | None]: ...
def dice_match(
    game: Game | None,
    limits: Sequence[float | None],
    files: Sequence[_Path | None],
    force: bool,
    caller: _Caller,
) -> tuple[str, MatchStrategy, BaseException | None]: ...
def dice_verify(strategy: _Held, caller: _Caller) -> str: ...

@final
class Match:
    def __new__(cls, game: Game) -> Self: ...
    def scoreboard(self) -> str: ...
    def game(self) -> Game | None: ...
    def deal(self, hands: Sequence[str] | None, seed: int) -> str: ...
    def act(self, action: str, seat: int | None) -> str: ...

@final
class MatchStrategy:
    @staticmethod
    def load(path: _Path) -> MatchStrategy: ...
    @staticmethod
    def of(game: Game, rounds: Sequence[Strategy]) -> MatchStrategy: ...
    def game(self) -> Game: ...
    def rounds(self) -> list[Strategy]: ...

@final
class Game:
    def __new__(cls, switches: str, cups: str, players: int | None, sides: int) -> Self: ...
    def describe(self) -> tuple[str, list[int], int]: ...

@final
class Strategy:
    @staticmethod
    def load(path: _Path) -> Strategy: ...
    @staticmethod
    def from_bytes(data: bytes) -> Strategy: ...
    def save(self, path: _Path, force: bool) -> None: ...
    def to_bytes(self) -> bytes: ...
    def game(self) -> Game: ...
    def certificate(self, caller: _Caller) -> str: ...
    def chart(self, hand: str | None, caller: _Caller) -> str: ...
    def policy(self, bids: str) -> str: ...
    def resolved_policy(self, bids: str, caller: _Caller) -> str: ...
    def analyse(self, bids: str, resolve: bool, caller: _Caller) -> str: ...
    def mix(self, hand: str, bids: str) -> str: ...
