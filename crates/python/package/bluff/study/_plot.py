"""The study's picture: a heat map of the opener's chances for each rule set."""

import io
import math
from collections.abc import Sequence

import numpy as np
from matplotlib.figure import Figure

from bluff.study._table import Row

PANELS_ACROSS = 4


def draw(rows: Sequence[Row]) -> bytes:
    """An SVG with a panel for each rule set and kind of die."""
    panels = list(dict.fromkeys((row.rules, row.sides) for row in rows))
    most = max(max(row.opener_dice, row.second_dice) for row in rows)
    across = min(len(panels), PANELS_ACROSS)
    down, inches = math.ceil(len(panels) / across), max(2.8, 0.6 * most)
    figure = Figure(figsize=(across * inches + 1.2, down * inches + 0.5), layout="constrained")
    figure.suptitle("The opener's win probability")
    for place, (rules, sides) in enumerate(panels, start=1):
        axes = figure.add_subplot(down, across, place)
        values = np.full((most, most), np.nan)
        for row in rows:
            if (row.rules, row.sides) == (rules, sides):
                values[row.opener_dice - 1, row.second_dice - 1] = row.value
                ink = "white" if abs(row.value - 0.5) > 0.3 else "black"
                doubt = "" if row.stopped == "target" else f"\n±{row.exploitability / 2:.3f}"
                cell = (row.second_dice, row.opener_dice, f"{row.value:.3f}{doubt}")
                axes.text(*cell, color=ink, ha="center", va="center", fontsize=9)
        edges, counts = np.arange(most + 1) + 0.5, range(1, most + 1)
        mesh = axes.pcolormesh(edges, edges, values, cmap="RdBu", vmin=0, vmax=1)
        axes.set(title=f"{rules}, {sides} sides", xticks=counts, yticks=counts, aspect="equal")
        axes.set(xlabel="second seat's dice", ylabel="opener's dice")
    figure.colorbar(mesh, ax=figure.axes, shrink=0.8)
    out = io.BytesIO()
    figure.savefig(out, format="svg")
    return out.getvalue()
