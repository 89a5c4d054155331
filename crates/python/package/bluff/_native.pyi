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
    "Strategy",
    "cards_advise",
    "cards_compare",
    "cards_simulate",
    "cards_strategy",
    "cards_table",
    "cards_value",
    "dice_resume",
    "dice_rules",
    "dice_solve",
    "matrix_check_shape",
    "matrix_solve_array",
    "matrix_solve_file",
    "matrix_solve_text",
]

_Path: TypeAlias = str | PathLike[str]
_Watch: TypeAlias = tuple[Callable[[str, float, tuple[float, float] | None], object] | None, int]
_Counts: TypeAlias = tuple[str, str, str]
_Settings: TypeAlias = tuple[str, bool, float | None]
_Layout: TypeAlias = tuple[str | None, str | None, bool | None, bool | None]
_Answer: TypeAlias = tuple[str, str | None]
_Mine: TypeAlias = tuple[str | None, str | None]
_Limits: TypeAlias = tuple[float | None, float | None, float | None, _Path | None]
_Known: TypeAlias = tuple[_Path | None, Strategy | None]
_Solved: TypeAlias = tuple[str, Strategy, BaseException | None]

VERSION: str
PRESETS: list[str]

def cards_table(
    counts: _Counts, method: str, show: str, watch: _Watch
) -> tuple[str, list[tuple[str, bytearray]]]: ...
def cards_value(counts: _Counts, method: str, watch: _Watch) -> str: ...
def cards_strategy(counts: _Counts, method: str, watch: _Watch) -> str: ...
def cards_compare(
    counts: _Counts, strategies: str | None, by_size: bool, seed: int, watch: _Watch
) -> tuple[str, str]: ...
def cards_simulate(
    counts: _Counts,
    players: tuple[str, str],
    games: str | None,
    series: str | None,
    seed: int,
    watch: _Watch,
) -> str: ...
def cards_advise(
    hand: str, named: str, opponent_cards: str | None, hidden: str, seed: int | None, watch: _Watch
) -> str: ...
def matrix_check_shape(rows: int, columns: int) -> None: ...
def matrix_solve_array(
    payoffs: NDArray[np.float64], shape: tuple[int, int], settings: _Settings, watch: _Watch
) -> _Answer: ...
def matrix_solve_text(text: str, settings: _Settings, watch: _Watch) -> _Answer: ...
def matrix_solve_file(
    path: _Path, layout: _Layout, settings: _Settings, watch: _Watch
) -> _Answer: ...
def dice_rules(name: str, changes: str) -> str: ...
def dice_solve(game: Game, limits: _Limits, watch: _Watch) -> _Solved: ...
def dice_resume(path: _Path, game: Game | None, limits: _Limits, watch: _Watch) -> _Solved: ...

@final
class Game:
    def __new__(cls, switches: str, cups: str, players: int | None, sides: int) -> Self: ...
    def describe(self) -> tuple[str, list[int], int]: ...
    def odds(self, mine: _Mine, bids: str, seat: int | None, watch: _Watch) -> str: ...
    def card(self, mine: _Mine, seat: int, risk: float | None, watch: _Watch) -> str: ...
    def threshold_mix(self, seat: int, rounds: int | None, seed: int, watch: _Watch) -> str: ...
    def advise(
        self,
        mine: _Mine,
        bids: str,
        adviser: tuple[str, float | None, str | None],
        known: _Known,
        watch: _Watch,
    ) -> str: ...
    def learn(self, logs: Sequence[_Path], profiles: _Path | None, watch: _Watch) -> str: ...
    def arena(
        self,
        names: Sequence[str],
        schedule: tuple[int | None, int, int | None, _Path | None],
        known: _Known,
        watch: _Watch,
    ) -> str: ...

@final
class Strategy:
    @staticmethod
    def load(path: _Path) -> Strategy: ...
    @staticmethod
    def from_bytes(data: bytes) -> Strategy: ...
    def save(self, path: _Path) -> None: ...
    def to_bytes(self) -> bytes: ...
    def game(self) -> Game: ...
    def certificate(self) -> str: ...
    def verify(self, watch: _Watch) -> str: ...
    def chart(self, hand: str | None, watch: _Watch) -> str: ...
    def policy(self, bids: str) -> str: ...
    def analyse(self, bids: str, watch: _Watch) -> str: ...
    def mix(self, hand: str, bids: str) -> str: ...
