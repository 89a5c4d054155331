#!/usr/bin/env python3
"""A bot for any rules, to copy and improve: bluff dice arena "bot:python3 simple_bot.py" odds"""

import json
import sys

for message in map(json.loads, sys.stdin):
    if message["type"] != "turn":
        continue  # A showdown gets no answer. A better bot would learn from it.
    hand, unseen = message["hand"], sum(message["dice"]) - len(message["hand"])
    wild = message["wild"]
    spare = {}  # For each bid, the dice that I expect to match, less its count.
    for bid in [action for action in message["legal"] if "x" in action] + message["bids"][-1:]:
        count, face = map(int, bid.rstrip("z").split("x"))
        faces = {face} if wild is None or bid.endswith("z") else {face, wild}
        expected = sum(die in faces for die in hand) + unseen * len(faces) / message["sides"]
        spare[bid] = expected - count
    doubt = -1 - spare[message["bids"][-1]] if message["bids"] else 0
    choices = spare | {"challenge": doubt, "wait": 1e9, "open": 1e9}
    print(max(message["legal"], key=lambda action: choices.get(action, -1e9)), flush=True)
