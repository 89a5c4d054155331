"""The terminal, the page and Python are one application: a request has one answer."""

import json
import subprocess
import time
import urllib.error
import urllib.request
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import pytest

from bluff import cards, dice, matrix
from bluff.dice import Game
from test_commands import BINARY, assert_same, run

Ask = Callable[..., Any]
GAME = "id;a;b\nup;0,1;0\ndown;0;1/3\n"
SMALL = {"dice": [2, 1], "sides": 4, "rules": "perudo"}
SOLVE = "dice solve --dice 2,1 --sides 4 --rules perudo --target 0.01"

# A request as a command, as a route with its body, and as a call.
REQUESTS: list[tuple[str, str, dict[str, Any], Callable[[], object]]] = [
    ("cards table", "cards/table", {}, cards.table),
    (
        "cards table 3 4 --hidden 2 --show gap",
        "cards/table",
        {"n": 3, "m": 4, "hidden": 2, "show": "gap"},
        lambda: cards.table(3, 4, hidden=2, show="gap"),
    ),
    ("cards strategy 7", "cards/strategy", {"n": 7}, lambda: cards.strategy(7)),
    (
        "matrix solve game.csv",
        "matrix/solve",
        {"text": GAME},
        lambda: matrix.solve_file("game.csv"),
    ),
    (
        "matrix solve game.csv --exact",
        "matrix/solve",
        {"text": GAME, "exact": True},
        lambda: matrix.solve_file("game.csv", exact=True),
    ),
    ("dice advise --hand 12336", "dice/table", {"hand": "12336"}, lambda: dice.advise(hand=12336)),
    (
        "dice advise --hand 12 --bids 4x3z --dice 3,2,4 --rules bar --model odds --risk 0.7",
        "dice/table",
        {"table": {"dice": [3, 2, 4], "rules": "bar"}, "hand": "12", "bids": "4x3z"}
        | {"model": "odds", "risk": 0.7},
        lambda: dice.advise(Game((3, 2, 4), "bar"), hand=12, bids="4x3z", model="odds", risk=0.7),
    ),
]

MISTAKES: list[tuple[str, str, dict[str, Any], Callable[[], object]]] = [
    ("cards table --hidden 0", "cards/table", {"hidden": 0}, lambda: cards.table(hidden=0)),
    ("dice advise --hand 1237", "dice/table", {"hand": "1237"}, lambda: dice.advise(hand=1237)),
    ("dice solve --target 7", "dice/solves", {"target": 7}, lambda: dice.solve(target=7)),
]


@pytest.fixture
def page(own_folder: None) -> Iterator[Ask]:
    """Asks a route of a running server."""
    Path("game.csv").write_text(GAME)
    with subprocess.Popen([BINARY, "serve", "--port", "0"], stdout=subprocess.PIPE) as server:
        assert server.stdout
        url = server.stdout.readline().decode().strip()
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))

        def ask(route: str, body: object = None) -> Any:
            data = None if body is None else json.dumps(body).encode()
            try:
                return json.load(direct.open(f"{url}api/v1/{route}", data))
            except urllib.error.HTTPError as refusal:
                return json.load(refusal)

        yield ask
        server.kill()


def assert_agree(command: str, from_page: dict[str, Any], from_python: object) -> None:
    from_terminal = json.loads(run(command).stdout)
    names = from_terminal.keys() - {"seconds", "history", "file"}
    from_terminal = {name: from_terminal[name] for name in names}
    assert {name: from_page[name] for name in names} == from_terminal
    assert_same(from_python, from_terminal, "result")


@pytest.mark.parametrize(("command", "route", "body", "call"), REQUESTS)
def test_all_three_give_one_answer(page: Ask, command, route, body, call) -> None:
    answer = page(route, body)
    assert_agree(command, answer.get("advice", answer), call())


@pytest.mark.parametrize(("command", "route", "body", "call"), MISTAKES)
def test_all_three_give_one_refusal(page: Ask, command, route, body, call) -> None:
    error, terminal = page(route, body)["error"], run(command)
    assert (error["code"], terminal.returncode) == ("bad_input", 2)
    assert terminal.stderr == f"error: {error['message']}\n"
    with pytest.raises(ValueError) as raised:
        call()
    assert str(raised.value) == error["message"]


def test_all_three_solve_alike_and_advise_alike_from_it(page: Ask) -> None:
    status = page("dice/solves", {"table": SMALL, "target": 0.01})
    while status["running"]:
        time.sleep(0.05)
        status = page(f"dice/solves/{status['id']}")
    solution = dice.solve(Game(**SMALL), target=0.01)
    assert_agree(f"{SOLVE} --out solved.bluff", status["result"], solution)

    body = {"table": SMALL, "hand": "23", "model": "equilibrium", "solve": status["id"]}
    advice = dice.advise(hand=23, strategy=solution.strategy)
    command = "dice advise --hand 23 --strategy solved.bluff"
    assert_agree(command, page("dice/table", body)["advice"], advice)


def test_the_arena_plays_the_strategy_that_it_is_given() -> None:
    run(f"{SOLVE} --out solved.bluff")
    for names, players in [("", None), ("odds", "odds")]:
        ours = dice.arena(players=players, strategy="solved.bluff", rounds=50)
        theirs = run(f"dice arena {names} --strategy solved.bluff --rounds 50")
        assert ours.players[0].name == "equilibrium"
        assert_same(ours, json.loads(theirs.stdout), "result")


def test_a_learnt_name_comes_before_a_built_in_one() -> None:
    built_in = dice.arena(players="odds,bold", rounds=200)
    Path("log.txt").write_text("Bold 1x2, Ann 1x3, Bold liar\n" * 30)
    dice.learn(logs="log.txt")
    learnt = dice.arena(players="odds,bold", rounds=200)
    assert learnt != built_in
    assert_same(learnt, json.loads(run("dice arena odds bold --rounds 200").stdout), "result")


def test_each_spells_a_setting_in_its_own_way(page: Ask) -> None:
    Path("game.csv").write_text(",2\n3,4\n")
    assert "(--header yes or --header no)" in run("matrix solve game.csv").stderr
    assert "--" not in page("matrix/solve", {"text": ",2\n3,4\n"})["error"]["message"]
    with pytest.raises(ValueError, match=r"\(header=True or header=False\)"):
        matrix.solve_file("game.csv")
