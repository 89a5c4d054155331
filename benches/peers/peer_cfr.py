#!/usr/bin/env python3
"""Time OpenSpiel's CFR+, which is written in C++, until its bounds on a game's value are close.

Usage: peer_cfr.py GAME GAP SECONDS

Prints one JSON line with the time and the gap that it reached, which is above GAP if the time ran
out. Only the iterations are timed, and not the grading between them. Needs open-spiel.
"""

import json
import math
import sys
import time

import pyspiel

GROWTH = 1.03
"""The average strategy is graded whenever the count of iterations has grown by this factor."""


def main(name: str, target: str, limit: str) -> None:
    game = pyspiel.load_game(name)
    solver = pyspiel.CFRPlusSolver(game)
    iterations, seconds, gap = 0, 0.0, math.inf
    while gap > float(target) and seconds < float(limit):
        due = max(iterations + 10, GROWTH * iterations)
        start = time.perf_counter()
        while iterations < due:
            solver.evaluate_and_update_policy()
            iterations += 1
        seconds += time.perf_counter() - start
        gap = pyspiel.nash_conv(game, solver.average_policy())
    print(json.dumps({"seconds": seconds, "gap": gap, "iterations": iterations}))


if __name__ == "__main__":
    main(*sys.argv[1:])
