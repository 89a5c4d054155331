"""The study's tidy table, which is also its record of what is finished."""

import csv
import io
import zlib
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple, TypeAlias, get_type_hints

from bluff._native import write_whole
from bluff.dice import Game, Rules

Key: TypeAlias = tuple[str, int, int, int]


class Row(NamedTuple):
    """One solved game. `lower` and `upper` enclose the opener's win probability."""

    rules: str
    sides: int
    opener_dice: int
    second_dice: int
    value: float
    lower: float
    upper: float
    exploitability: float
    iterations: int
    stopped: str

    @property
    def key(self) -> Key:
        """What tells its game from the others."""
        return self.rules, self.sides, self.opener_dice, self.second_dice


def label(rules: Rules) -> str:
    """A preset's name, or else a name that changes whenever a switch does."""
    if rules.name is not None and rules == Rules(rules.name):
        return rules.name
    return f"house-{zlib.crc32(repr(sorted(rules.switches.items())).encode()):08x}"


def key(game: Game) -> Key:
    """The key of the row that will hold `game`."""
    if len(game.dice) != 2:
        raise ValueError(f"{game!r} has {len(game.dice)} seats; the study takes games of two")
    return label(game.rules), game.sides, game.dice[0], game.dice[1]


def read(path: Path) -> dict[Key, Row]:
    """The rows that earlier runs finished, even if a spreadsheet has saved them since."""
    if not path.exists():
        return {}
    lines = path.read_text(encoding="utf-8-sig", errors="replace").splitlines()
    delimiter = ";" if lines and ";" in lines[0] else ","
    kinds = get_type_hints(Row).values()
    rows = []
    for number, cells in enumerate(csv.reader(lines, delimiter=delimiter), start=1):
        cells = [cell.strip().replace(",", ".") for cell in cells]
        if not any(cells) or tuple(cells) == Row._fields:
            continue
        try:
            rows.append(Row(*(kind(cell) for kind, cell in zip(kinds, cells, strict=True))))
        except ValueError:
            raise ValueError(
                f"{path}, line {number}: this is no row of {', '.join(Row._fields)}; "
                "mend or delete the line, or use another folder"
            ) from None
    return {row.key: row for row in rows}


def write(path: Path, rows: Iterable[Row]) -> None:
    """Writes the rows in a fixed order, so that the file does not depend on who finished first."""
    out = io.StringIO()
    csv.writer(out, lineterminator="\n").writerows([Row._fields, *sorted(rows)])
    write_whole(path, out.getvalue().encode())
