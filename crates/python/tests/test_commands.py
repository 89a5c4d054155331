"""Each function gives what its command gives: every field of the JSON, and the same errors."""

import json
import keyword
import os
import pickle
import re
import shlex
import subprocess
from collections.abc import Callable
from fractions import Fraction
from pathlib import Path
from typing import Any

import numpy as np
import pytest

from bluff import cards, dice, matrix
from bluff.dice import Game, Rules

BINARY = os.environ.get("BLUFF_BINARY", str(Path(__file__).parents[3] / "target/debug/bluff"))
SMALL = Game((2, 1), "joker")
LOG = "Ann 3x4, Bob 4x4, Ann liar\nAnn had 12336, Bob had 34456\n"

RESULTS: dict[str, Callable[[], object]] = {
    "cards table": cards.table,
    "cards table 3 6 --method band": lambda: cards.table(3, 6, method="band"),
    "cards table 4 2 --method exact": lambda: cards.table(4, 2, method="exact"),
    "cards table 4 3 --show bluff --hidden 2": lambda: cards.table(4, 3, show="bluff", hidden=2),
    "cards table 900 800 --from 100,300 --step 250 --show gap": lambda: cards.table(
        900, 800, from_=(100, 300), step=250, show="gap"
    ),
    "cards value --deck 12 --hidden 2": lambda: cards.value(deck=12, hidden=2),
    "cards series --sizes 10,1e3 --ratio 0.5": lambda: cards.series([10, 1e3], ratio=0.5),
    # Timings differ from run to run, so this one is past a limit. The manual's example has runs.
    "cards bench --methods lp --sizes 1e5": lambda: cards.bench("lp", [1e5]),
    "cards value 900 800 --method band": lambda: cards.value(900, 800, method="band"),
    "cards strategy 3 2 --method exact": lambda: cards.strategy(3, 2, method="exact"),
    "cards strategy 0 2": lambda: cards.strategy(0, 2),
    "cards compare 2 3 --strategies naive,uniform:0.5 --by-size": lambda: cards.compare(
        2, 3, strategies=["naive", "uniform:0.5"], by_size=True
    ),
    "cards simulate 2 2": lambda: cards.simulate(2, 2),
    "cards simulate 3 4 --second adaptive --games 500 --series 50 --seed 3": lambda: cards.simulate(
        3, 4, second="adaptive", games=500, series=50, seed=3
    ),
    "cards advise --hand 1 4 5 9 11 --named 7+ 2 --seed 1": lambda: cards.advise(
        [1, 4, 5, 9, 11], "7+ 2", seed=1
    ),
    "matrix solve game.csv --analyse": lambda: matrix.solve_file("game.csv", analyse=True),
    "cards value 1e18 1e18": lambda: cards.value(10**18, 10**18),
    "matrix solve game.csv --exact": lambda: matrix.solve_file("game.csv", exact=True),
    "matrix solve game.csv --method lp --delimiter semicolon": lambda: matrix.solve_file(
        Path("game.csv"), method="lp", delimiter="semicolon"
    ),
    "dice rules bar --palifico": lambda: Rules("bar", palifico=True),
    "dice odds": dice.odds,
    "dice odds --hand 12336 --bids 3x4 4x6 --players 3 --rules perudo": lambda: dice.odds(
        Game(5, "perudo", players=3), hand=[1, 2, 3, 3, 6], bids=["3x4", "4x6"]
    ),
    "dice odds --counts 1,0,0,0,0,0 --seat 2 --dice 2,1 --rules joker": lambda: dice.odds(
        SMALL, counts=[1, 0, 0, 0, 0, 0], seat=2
    ),
    "dice thresholds --hand 12336 --risk 0.3": lambda: dice.thresholds(hand=12336, risk=0.3),
    "dice thresholds --model odds": lambda: dice.thresholds(model="odds"),
    "dice thresholds --dice 1 --equilibrium --rounds 100 --seed 2": lambda: dice.thresholds(
        Game(1), equilibrium=True, rounds=100, seed=2
    ),
    "dice advise --hand 12336 --bids 3x4": lambda: dice.advise(hand="12336", bids="3x4"),
    "dice advise --hand 12336 --model threshold --opponent irrational": lambda: dice.advise(
        hand="12336", model="threshold", opponent="irrational"
    ),
    "dice learn log.txt --profiles theirs.json": lambda: dice.learn(logs="log.txt"),
    "dice arena --dice 2 --rounds 60": lambda: dice.arena(Game(2), rounds=60),
    "dice arena bayes bluffer --dice 2 --rounds 40 --learn 20 --seed 5": lambda: dice.arena(
        Game(2), players=["bayes", "bluffer"], rounds=40, learn=20, seed=5
    ),
    "dice solve --dice 2,1 --rules joker": lambda: dice.solve(SMALL),
    "dice thresholds --strategy small.bluff --hand 23": lambda: dice.chart("small.bluff", hand=23),
    "dice advise --hand 2 --bids 1x3 --strategy small.bluff": lambda: dice.advise(
        hand=2, bids="1x3", strategy=dice.Strategy("small.bluff")
    ),
    "dice advise --hand 2 --dice 1 --model equilibrium": lambda: dice.advise(
        Game(1), hand=2, model="equilibrium"
    ),
    "dice arena equilibrium odds --strategy small.bluff": lambda: dice.arena(
        players="equilibrium,odds", strategy="small.bluff"
    ),
    "dice grade odds --dice 1": lambda: dice.grade(Game(1), player="odds"),
    "dice exploit timid --dice 1 --sides 3 --safety 0.1 --out t.bluff --force": lambda: (
        dice.exploit(Game(1, sides=3), player="timid", safety=0.1, out="t.bluff")
    ),
    "dice match --dice 2,1 --rules joker": lambda: dice.match(SMALL),
    "dice arena odds typical --match --players 3 --dice 2 --matches 9": lambda: dice.arena(
        Game(2, players=3), players=["odds", "typical"], match=True, rounds=9
    ),
    "dice verify small.bluff": lambda: dice.verify("small.bluff"),
    "dice policy small.bluff": lambda: dice.policy("small.bluff", "1x3"),
}

ERRORS: dict[str, Callable[[], object]] = {
    "cards value -3 2": lambda: cards.value(-3, 2),
    "cards value 2 2 --method magic": lambda: cards.value(2, 2, method="magic"),
    "cards table 1000000 1000000": lambda: cards.table(10**6, 10**6),
    "cards value --deck 10": lambda: cards.value(deck=10),
    "cards value 2 2 --deck 11": lambda: cards.value(2, 2, deck=11),
    "cards bench --methods swep": lambda: cards.bench("swep"),
    "cards series --ratio 0": lambda: cards.series(ratio=0),
    "cards simulate --first nobody": lambda: cards.simulate(first="nobody"),
    "cards advise --hand 1 1": lambda: cards.advise([1, 1]),
    "matrix solve absent.csv": lambda: matrix.solve_file("absent.csv"),
    "matrix solve log.txt": lambda: matrix.solve_file("log.txt"),
    "matrix solve game.csv --time-limit -1": lambda: matrix.solve([[1]], time_limit=-1),
    "dice rules poker": lambda: Rules("poker"),
    "dice odds --dice 0": lambda: Game(0),
    "dice odds --hand 12337": lambda: dice.odds(hand="12337"),
    "dice thresholds --seat 3": lambda: dice.thresholds(seat=3),
    "dice odds --bids 4x4 3x4": lambda: dice.odds(bids="4x4 3x4"),
    "dice advise --hand 12336 --risk 2": lambda: dice.advise(hand="12336", risk=2),
    "dice arena bayes nobody": lambda: dice.arena(players="bayes,nobody"),
    "dice solve --players 3": lambda: dice.solve(Game(players=3)),
    "dice solve --dice 1 --target 0": lambda: dice.solve(Game(1), target=0),
    "dice advise --hand 2 --dice 1 --strategy small.bluff": lambda: dice.advise(
        Game(1, "joker"), hand=2, strategy="small.bluff"
    ),
    "dice verify log.txt": lambda: dice.verify("log.txt"),
}


@pytest.fixture(autouse=True)
def files(own_folder: None) -> None:
    Path("game.csv").write_text(";left;right\nup;0,1;0\ndown;0;1/3\n")
    Path("log.txt").write_text(LOG)
    dice.solve(SMALL, target=0.01, out="small.bluff")


def run(command: str) -> subprocess.CompletedProcess[str]:
    arguments = [BINARY, *shlex.split(command), "--json"]
    return subprocess.run(arguments, input="1x3\n", capture_output=True, text=True, check=False)


def assert_same(ours: Any, theirs: Any, where: str) -> None:
    if isinstance(theirs, dict) and not isinstance(ours, dict):
        for name in theirs.keys() - {"seconds"}:
            field = "switches" if isinstance(ours, Rules) and name == "rules" else name
            field += "_" if keyword.iskeyword(name) else ""
            assert_same(getattr(ours, field), theirs[name], f"{where}.{name}")
    elif isinstance(theirs, list):
        assert isinstance(ours, tuple | np.ndarray), where
        for index, pair in enumerate(zip(ours, theirs, strict=True)):
            assert_same(*pair, f"{where}[{index}]")
    elif theirs is None:
        assert ours is None or np.isnan(ours), where
    else:
        assert ours == (Fraction(theirs) if isinstance(ours, Fraction) else theirs), where


@pytest.mark.parametrize("command", RESULTS)
def test_a_result_is_the_commands_json_and_pickles(command: str) -> None:
    ours, theirs = RESULTS[command](), run(command)
    assert theirs.returncode == 0, theirs.stderr
    document = json.loads(theirs.stdout)
    assert_same(ours, document["card"] if isinstance(ours, dice.Card) else document, "result")
    assert pickle.loads(pickle.dumps(ours)) == ours
    assert repr(ours).startswith(type(ours).__name__ + "(")


@pytest.mark.parametrize("command", ERRORS)
def test_bad_input_raises_the_commands_message(command: str) -> None:
    with pytest.raises(ValueError, match=r"\w+ \w+") as raised:
        ERRORS[command]()
    theirs = run(command)
    assert theirs.returncode == 2
    assert str(raised.value) in theirs.stderr


@pytest.mark.parametrize("group", ["cards", "matrix", "dice"])
def test_every_command_is_mirrored(group: str) -> None:
    usage = subprocess.check_output([BINARY, group, "--help"], text=True)
    commands = set(re.findall(r"^  ([a-z]+)  ", usage, re.MULTILINE)) - {"help", "play", "tree"}
    assert commands == {command.split()[1] for command in RESULTS if command.startswith(group)}
