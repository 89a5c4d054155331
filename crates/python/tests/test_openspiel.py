"""OpenSpiel, which shares no code with the solver, grades its strategies."""

import pytest
from open_spiel.python.algorithms.exploitability import exploitability

from bluff import dice

ROUNDING = 1e-8


@pytest.mark.parametrize(("cups", "sides", "target"), [(1, 3, 1e-3), (1, 4, 0.2), (2, 2, 0.01)])
def test_openspiels_exploitability_is_ours(cups: int, sides: int, target: float) -> None:
    solution = dice.solve(dice.Game(cups, "openspiel", sides), target=target)
    policy = solution.strategy.to_openspiel()
    theirs = exploitability(policy.game, policy)
    assert theirs == pytest.approx(solution.exploitability, abs=ROUNDING)


@pytest.mark.parametrize("game", [dice.Game(1, "plain"), dice.Game((2, 1), "openspiel")])
def test_a_game_that_openspiel_lacks_is_refused(game: dice.Game) -> None:
    with pytest.raises(ValueError, match="OpenSpiel cannot play"):
        dice.solve(game, target=0.1).strategy.to_openspiel()
