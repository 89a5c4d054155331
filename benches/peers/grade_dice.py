#!/usr/bin/env python3
"""Have OpenSpiel grade a strategy for one die each, which it reads through `dice policy`.

Usage: grade_dice.py COMMAND...     for example: grade_dice.py bluff dice policy small.bluff

Prints one JSON line with NashConv / 2. Needs open-spiel.
"""

import itertools
import json
import subprocess
import sys

import pyspiel

SIDES = 6
BIDS = [(count, face) for count in (1, 2) for face in range(1, SIDES + 1)]
# OpenSpiel numbers the bids in rising order, and the challenge last.
ACTIONS = {f"{count}x{face}": index for index, (count, face) in enumerate(BIDS)}
ACTIONS["challenge"] = len(BIDS)


def read_policy(command: list[str]) -> dict[str, list[tuple[int, float]]]:
    """Ask for every history, and key the answers by OpenSpiel's information states."""
    lengths = range(len(BIDS) + 1)
    histories = [bids for length in lengths for bids in itertools.combinations(BIDS, length)]
    lines = "".join(" ".join(f"{c}x{f}" for c, f in bids) + "\n" for bids in histories)
    answers = subprocess.run(command, input=lines, stdout=subprocess.PIPE, text=True, check=True)
    table = {}
    for bids, line in zip(histories, answers.stdout.splitlines(), strict=True):
        answer = json.loads(line)
        legal = range(BIDS.index(bids[-1]) + 1, len(ACTIONS)) if bids else range(len(BIDS))
        for hand, row in zip(answer["hands"], answer["probabilities"], strict=True):
            mix = dict(zip((ACTIONS[action] for action in answer["actions"]), row, strict=True))
            state = " ".join([hand, *(f"{c}-{f}" for c, f in bids)])
            table[state] = [(action, mix.get(action, 0.0)) for action in legal]
    return table


def main() -> None:
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    game = pyspiel.load_game("liars_dice", {"numdice": 1, "dice_sides": SIDES})
    policy = pyspiel.TabularPolicy(read_policy(sys.argv[1:]))
    print(json.dumps({"exploitability": pyspiel.nash_conv(game, policy) / 2}))


if __name__ == "__main__":
    main()
