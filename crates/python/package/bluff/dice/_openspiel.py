"""A strategy as OpenSpiel's algorithms take it."""

from typing import Any

from bluff.dice._equilibrium import Strategy
from bluff.dice._game import Rules

try:
    import pyspiel
    from open_spiel.python.policy import Policy
except ModuleNotFoundError as missing:
    missing.add_note("To convert a strategy, install OpenSpiel: pip install open-spiel")
    raise


class StrategyPolicy(Policy):  # type: ignore[misc]
    """Looks each state up as it is asked for, so that it serves games of any size."""

    def __init__(self, strategy: Strategy) -> None:
        game = strategy.game
        if game.rules != Rules("openspiel") or game.dice[0] != game.dice[1]:
            raise ValueError(
                f"OpenSpiel cannot play {game!r}; solve equal cups under the openspiel rules"
            )
        self._strategy, self._dice, self._sides = strategy, game.dice[0], game.sides
        settings = {"numdice": self._dice, "dice_sides": self._sides}
        super().__init__(pyspiel.load_game("liars_dice", settings), [0, 1])

    def action_probabilities(self, state: Any, player_id: int | None = None) -> dict[int, float]:
        """The probability of each legal action of the player to act."""
        # The history is each seat's faces, counted from 0, and then the bids.
        history, first = state.history(), state.current_player() * self._dice
        hand = [face + 1 for face in history[first : first + self._dice]]
        bids = [self._spell(action) for action in history[2 * self._dice :]]
        # As in `dice policy`, a hand that would not have come here challenges.
        mix = self._strategy.mix(hand, bids) or {"challenge": 1.0}
        return {action: mix.get(self._spell(action), 0.0) for action in state.legal_actions()}

    def _spell(self, action: int) -> str:
        # action = (count - 1) * sides + (face - 1), and the challenge follows the highest bid.
        count, face = divmod(action, self._sides)
        return "challenge" if count == 2 * self._dice else f"{count + 1}x{face + 1}"
