"""What goes in and comes out: arrays, fractions, reprs and pickles."""

import pickle
import zlib
from decimal import Decimal
from fractions import Fraction
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pytest

from bluff import cards, dice, matrix
from bluff._result import _fraction, _show
from bluff.dice import Game, Rules

GAME = np.array([[7, 2, 9], [3, 5, 8]])


@pytest.mark.parametrize("exact", [False, True])
@pytest.mark.parametrize(
    "payoffs",
    [
        GAME.tolist(),
        ((7.0, 2, 9), (3, 5, 8)),
        list(GAME),
        memoryview(GAME),
        GAME.astype(np.uint8),
        GAME.astype(np.float32),
        GAME.astype(np.longdouble),
        GAME.astype(">f8"),
        np.asfortranarray(GAME, dtype=float),
        np.repeat(GAME.astype(float), 2, axis=1)[:, ::2],
        [[Fraction(14, 2), Decimal("2.0"), "9"], ["6/2", np.int8(5), 8.0]],
    ],
)
def test_any_array_like_is_a_game(payoffs: Any, exact: bool) -> None:
    solution = matrix.solve(payoffs, exact=exact)
    assert solution.lower <= Fraction(29, 7) <= solution.upper and solution.tight
    assert solution.exact == (Fraction(29, 7) if exact else None)
    np.testing.assert_allclose(solution.row, [2 / 7, 5 / 7])
    np.testing.assert_allclose(solution.column, [3 / 7, 4 / 7, 0])


def test_the_bounds_hold_by_numpys_arithmetic() -> None:
    payoffs = np.random.default_rng(1).normal(size=(60, 90))
    solution = matrix.solve(payoffs)
    assert solution.lower <= (solution.row @ payoffs).min() + 1e-15
    assert (payoffs @ solution.column).max() - 1e-15 <= solution.upper < solution.lower + 1e-9


def test_exact_payoffs_are_not_rounded() -> None:
    assert matrix.solve([[0.1, 0], [0, Fraction(1, 3)]], exact=True).exact == Fraction(1, 13)
    assert matrix.solve([[2**53 + 1, 1e17]], exact=True).exact == 2**53 + 1
    assert matrix.solve([[2**53 + 1, 1e17]]).upper >= 2**53 + 1
    assert matrix.solve(np.eye(3, dtype=bool), method="exact").exact == Fraction(1, 3)


@pytest.mark.parametrize(
    ("payoffs", "message"),
    [
        ([], "no payoffs"),
        ([[]], "no payoffs"),
        ([1, 2], r"shape \(2,\)"),
        (None, r"shape \(\)"),
        ([[1, 2], 3], "rows of numbers"),
        ([[1, 2], [3]], "row 2 has 1 payoffs"),
        ([[1, np.nan]], "row 1, column 2"),
        ([[1, None]], "row 1, column 2"),
        ([[1], ["much"]], "row 2, column 1"),
        ([[1j]], "row 1, column 1"),
        (np.ma.masked_equal(GAME, 2), "masked"),
        (np.broadcast_to(1, (10**6, 10**6)), "past the limit"),
        ("game.csv", "solve_file"),
    ],
)
def test_what_is_no_game_is_refused(payoffs: Any, message: str) -> None:
    with pytest.raises(ValueError, match=message):
        matrix.solve(payoffs)


def test_bounds_that_are_not_tight_warn() -> None:
    with pytest.warns(RuntimeWarning):
        solution = matrix.solve(np.random.default_rng(2).normal(size=(300, 300)), time_limit=1e-9)
    assert solution.timed_out and solution.lower < solution.upper


@pytest.mark.parametrize("seed", [-1, 1.5, 2**64, "7"])
def test_a_bad_number_is_a_value_error(seed: Any) -> None:
    with pytest.raises(ValueError, match="for seed"):
        cards.simulate(seed=seed)


def test_tables_are_arrays_and_exact_values_are_fractions() -> None:
    table = cards.table(2, 3, method="exact")
    assert table.values.shape == (3, 4) and table.values.dtype == np.float64
    assert table.exact is not None and table.exact[2, 2] == Fraction(5, 9)
    np.testing.assert_allclose(table.exact.astype(float), table.values)
    assert table != cards.table(3, 2, method="exact")


def test_a_fraction_may_be_longer_than_python_prints() -> None:
    fraction = _fraction("-1/1" + "0" * 5000)
    assert fraction == Fraction(-1, 10**5000)
    assert "digits" in _show(fraction)


def test_a_large_result_has_a_short_repr() -> None:
    assert len(repr(cards.table(300, 300)).splitlines()) < 20


def test_pickled_rules_need_no_file() -> None:
    Path("house.toml").write_text('preset = "perudo"\nraise = "strict"\n')
    game = Game((3, 2), Path("house.toml"), sides=8)
    pickled = pickle.dumps(game)
    Path("house.toml").unlink()
    assert pickle.loads(pickled) == Game([3, 2], Rules("perudo", raise_="strict"), 8) != Game()
    assert eval(repr(game)) == game


def test_an_unknown_switch_is_refused() -> None:
    with pytest.raises(ValueError, match="unknown field `wilds`, expected one of"):
        Rules(wilds="none")
    with pytest.raises(ValueError, match="cannot set baozi to 'yes'.*expected a boolean"):
        Rules(wild="none", baozi="yes")


def test_a_solve_is_saved_and_resumed() -> None:
    game = Game((2, 1), "joker")
    rough = dice.solve(game, target=0.05, out="joker.bluff")
    assert dice.Strategy("joker.bluff") == rough.strategy
    fine = dice.solve(resume="joker.bluff", target=1e-4)
    assert fine.lower <= 17 / 27 <= fine.upper <= fine.lower + 1e-4
    assert fine.iterations > rough.iterations and fine.strategy.game == game
    assert dice.verify(pickle.loads(pickle.dumps(fine.strategy))) == fine.strategy.certificate
    with pytest.raises(ValueError, match="joker.bluff"):
        dice.solve(Game(1), resume="joker.bluff")


def test_an_arenas_log_is_learnt_and_used() -> None:
    dice.arena(players=["odds", "bluffer"], rounds=20, log="rounds.csv")
    learnt = dice.learn(logs=["rounds.csv"], profiles="known.json")
    assert learnt.new_rounds == 20 and len(learnt.players) == 2
    Path("ann.txt").write_text("Ann 3x4, Bob 4x4, Ann liar\n")
    with pytest.warns(RuntimeWarning, match="only one line: `Ann`"):
        dice.learn(logs="ann.txt", profiles="known.json")
    assert dice.advise(hand=12336, opponent="Ann", profiles="known.json").options
    with pytest.raises(ValueError, match="Ann"):
        dice.advise(hand=12336, opponent="Ann")


def test_a_solution_says_how_its_file_was_read(tmp_path):
    file = tmp_path / "totals.csv"
    file.write_text(",a,b,Total\nx,5,2,7\ny,3,4,9")
    with pytest.raises(ValueError, match="summaries=True or summaries=False"):
        matrix.solve_file(file)
    solution = matrix.solve_file(file, summaries=True)
    assert solution.shape == (2, 2)
    assert solution.skipped == (matrix.Skipped(kind="summary_column", text="Total"),)


def test_a_files_claim_is_never_taken_for_a_proof() -> None:
    solution = dice.solve(dice.Game(1), target=0.01)
    honest, lower = solution.strategy.to_bytes(), repr(solution.lower).encode()
    claimed = repr(solution.upper - 1e-5).encode()[: len(lower)].ljust(len(lower))
    content = honest[:-4].replace(lower, claimed)
    forged = dice.Strategy.from_bytes(content + zlib.crc32(content).to_bytes(4, "little"))
    with pytest.warns(RuntimeWarning, match="prove only"):
        assert forged.certificate.lower == solution.lower
    with pytest.warns(RuntimeWarning, match="prove only"):
        assert dice.advise(hand=[3], strategy=forged).guarantee.lower == solution.lower
    with pytest.raises(ValueError, match="prove only"):
        dice.verify(forged)


def test_a_function_is_a_card_strategy_with_exact_figures() -> None:
    def steady(n, m):
        return {"bluff": 0.25, "believe": 0.25}

    def perfect(n, m):
        turn = cards.strategy(n, m)
        return turn.bluff, turn.believe, turn.guess

    found = cards.compare(5, 3, strategies=[perfect, "equilibrium", steady])
    assert found.strategies == ("perfect", "equilibrium", "steady") and not any(found.simulated)
    assert np.allclose(found.matchups[0], found.matchups[1], rtol=0, atol=1e-12)
    assert found.worst_case[0] == pytest.approx(cards.value(5, 3).value, abs=1e-12)
    assert found.worst_case[2] < found.worst_case[0]
    for wrong in (0.5, (0.5,), (2, 0), {"bluff": 0, "believe": 0, "gues": 0}, "ab"):
        with pytest.raises(ValueError, match=r"\(1, 1\) gave"):
            cards.compare(strategies=lambda n, m, wrong=wrong: wrong)
    with pytest.raises(ValueError, match="at most 200"):
        cards.compare(10**6, 10**6, strategies=steady)


@pytest.mark.parametrize("exact", [False, True])
def test_each_payoff_is_read_in_its_own_type(exact: bool) -> None:
    big = 2**53 + 1
    mixed = pd.DataFrame({"whole": [big, 0], "decimal": [1e17, 0.5]})
    assert matrix.solve(mixed, exact=True).exact == big
    assert matrix.solve(mixed, exact=exact).upper >= big

    tenth = np.array([[0.1, 0.7]], dtype=np.float32)
    frame = pd.DataFrame({"narrow": tenth[:, 0], "wide": [0.7]})
    for payoffs in (tenth, list(tenth), [[tenth[0, 0], 0.7]], tenth.astype(np.float16), frame):
        solved = matrix.solve(payoffs, exact=exact)
        assert solved.value == 0.1
        assert not exact or solved.exact == Fraction(1, 10)


def test_only_force_replaces_a_strategy() -> None:
    first, second = (dice.solve(Game(1, sides=sides)).strategy for sides in (2, 3))
    first.save("kept")
    for write in (
        lambda **force: second.save("kept", **force),
        lambda **force: dice.solve(Game(1), out="kept", **force),
        lambda **force: dice.exploit(Game(1), player="odds", out="kept", **force),
    ):
        with pytest.raises(ValueError, match="force=True"):
            write()
        assert dice.Strategy("kept") == first
        write(force=True)
        assert dice.Strategy("kept") != first
        first.save("kept", force=True)


def test_a_charts_holes_are_filled_with_a_warning(tmp_path):
    file = tmp_path / "chart.csv"
    file.write_text(",a,b,c\na,50,60,\nb,40,50,80\nc,,20,50")
    with pytest.raises(ValueError, match="unplayed"):
        matrix.solve_file(file)
    with pytest.warns(RuntimeWarning, match="not played"):
        assert matrix.solve_file(file, unplayed=45).payoffs[0].tolist() == [50, 60, 45]
    for exact in (False, True):
        with pytest.warns(RuntimeWarning, match="diagonal"):
            assert matrix.solve([[np.nan, 0.7], [0.3, np.nan]], exact=exact).value == 0.5
