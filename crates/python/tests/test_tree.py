"""`bluff.tree`: games from files, from Python and from OpenSpiel."""

import time
import warnings
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest

import bluff
from bluff.tree import Chance, Over, Player, solve, verify

KUHN = Path(__file__).parents[3] / "examples" / "kuhn.efg"


class Game:
    def __init__(self, rule, history=()):
        self.rule, self.history = rule, history

    def turn(self):
        return self.rule(self.history)

    def after(self, action):
        return Game(self.rule, (*self.history, action))


def test_a_file_and_its_text_are_solved_and_graded():
    for game in (KUHN, str(KUHN), KUHN.read_text()):
        solution = solve(game, exact=True)
        assert solution.exact == Fraction(-1, 18)
        assert solution.strategies[1][0].exact_probabilities[1] == Fraction(1, 3)
        bounds = verify(game, solution)
        assert bounds.lower <= -1 / 18 <= bounds.upper < bounds.lower + 1e-12


def test_our_own_games_are_trees():
    assert solve(bluff.cards.tree(2, 2, guess="all"), exact=True).exact == Fraction(5, 9)
    game = bluff.dice.Game(rules="openspiel", dice=1)
    assert solve(bluff.dice.tree(game)).value == pytest.approx((1 - 7 / 258) / 2)


def test_faulty_rules_are_refused():
    for rule, error, message in [
        (lambda history: Player(0, str(len(history)), [0]), ValueError, "always ends"),
        (lambda history: 1 / len(history), ZeroDivisionError, "zero"),
        (lambda history: Over(1 / 0) if history else Chance({0: 1}), ZeroDivisionError, "zero"),
        (lambda history: Over(1) if history else Chance({0: 0.5}), ValueError, "add up to 0.5"),
        (lambda history: Over(1) if history else Player(2, "", [0]), ValueError, "0 or 1"),
        (lambda _: None, TypeError, "must be a bluff.tree.Over"),
        (lambda _: Player(0, object(), [0]), TypeError, "information set must be a string"),
        (lambda _: Player(0, "", "bet"), TypeError, "actions must be a list"),
        (lambda _: Player(-1, "", [0]), TypeError, "player must be 0 or 1"),
        (lambda _: Chance([0.5, 0.5]), TypeError, "must be a dict"),
        (lambda said: Over((1, -1)) if said else Chance({"a": 1}), TypeError, "(?s)one.*actions a"),
    ]:
        with pytest.raises(error, match=message):
            solve(Game(rule))


def test_a_state_that_shares_its_history_is_refused():
    class Shallow(Game):
        def after(self, action):
            self.history.append(action)
            return Shallow(self.rule, self.history)

    with pytest.raises(ValueError, match="leave the old one"):
        solve(Shallow(lambda history: Over(1) if history else Player(0, "", [0, 1]), []))


@pytest.mark.parametrize(
    "payoff", [Fraction(123456789123, 987654321987655), 2**53 + 1, Decimal("0.123456789012"), "1/3"]
)
def test_exact_numbers_stay_exact(payoff):
    assert solve(Game(lambda _: Over(payoff)), exact=True).exact == Fraction(payoff)


def test_playing_out_the_rules_reports_progress_and_keeps_to_the_time_limit():
    game = Game(lambda said: Over(0) if len(said) == 12 else Player(0, str(said), [0, 1]))
    with pytest.raises(RuntimeError, match="the time ran out"):
        solve(game, time_limit=1e-9)
    stages = []
    solve(game, progress=lambda progress: stages.append(progress.stage))
    assert stages[0] == "playing out the game"


def test_playing_out_the_rules_uses_up_the_time_limit():
    def turn(said):
        if not said:
            time.sleep(0.02)
        if len(said) == 2:
            return Over([[3, -1], [-2, 1]][said[0]][said[1]])
        return Player(len(said), "", [0, 1])

    with pytest.warns(RuntimeWarning):
        assert solve(Game(turn), time_limit=0.02).status == "time_limit"


def test_ctrl_c_keeps_the_solution():
    def press(_):
        raise KeyboardInterrupt

    with warnings.catch_warnings(action="ignore"), pytest.raises(bluff.tree.Interrupted) as raised:
        solve(bluff.dice.tree(bluff.dice.Game(rules="openspiel", dice=1)), progress=press)
    assert raised.value.solution.lower <= 251 / 516 <= raised.value.solution.upper


def test_strategies_may_hold_arrays_and_numbered_actions():
    game = Game(lambda said: Over(said[0]) if said else Player(0, "only", [1, 3]))
    entry = {"name": "only", "actions": [3, 1], "probabilities": np.array([0.75, 0.25])}
    assert verify(game, {"strategies": [[entry], []]}).lower == pytest.approx(2.5)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("kuhn_poker", "-1/18"),
        ("leduc_poker", "-1454920850547486749701863871533/16995463438839962469905132501930"),
        ("goofspiel(imp_info=True,num_cards=3,points_order=descending)", "0"),
    ],
)
def test_openspiel_agrees_that_the_policy_is_an_equilibrium(name, value):
    pyspiel = pytest.importorskip("pyspiel")
    exploitability = pytest.importorskip("open_spiel.python.algorithms.exploitability")
    game = pyspiel.load_game(name)
    solution = solve(game, exact=True)
    assert solution.exact == Fraction(value)
    policy = solution.to_openspiel(game)
    assert exploitability.nash_conv(policy.game, policy) < 1e-12


def test_openspiels_own_export_is_read():
    pyspiel = pytest.importorskip("pyspiel")
    gambit = pytest.importorskip("open_spiel.python.algorithms.gambit")
    with pytest.warns(RuntimeWarning, match="1/3, 1/3, 1/3"):
        solution = solve(gambit.export_gambit(pyspiel.load_game("kuhn_poker")), exact=True)
    assert solution.exact == Fraction(-1, 18)
