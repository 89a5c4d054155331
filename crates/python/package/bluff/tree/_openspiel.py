"""OpenSpiel's games as ours, and our strategies as its policies. Only these need OpenSpiel."""

from collections.abc import Iterable
from importlib import import_module
from typing import Any

from bluff.tree._rules import Chance, Over, Player


def is_game(game: object) -> bool:
    return hasattr(game, "new_initial_state")


def in_turns(game: Any) -> Any:
    """The game with any simultaneous moves made one after the other, unseen."""
    pyspiel = import_module("pyspiel")
    is_simultaneous = game.get_type().dynamics == pyspiel.GameType.Dynamics.SIMULTANEOUS
    return pyspiel.convert_to_turn_based(game) if is_simultaneous else game


class Spiel:
    """One of OpenSpiel's states. An action's name is its number."""

    def __init__(self, state: Any, payoff_sum: float) -> None:
        self.state, self.payoff_sum = state, payoff_sum

    @classmethod
    def start(cls, game: Any) -> "Spiel":
        kinds, kind = import_module("pyspiel").GameType, game.get_type()
        if game.num_players() != 2:
            raise ValueError(f"a game must have two players, but {game} has {game.num_players()}")
        if kind.utility not in (kinds.Utility.ZERO_SUM, kinds.Utility.CONSTANT_SUM):
            raise ValueError(f"{game} is not zero-sum: its payoffs must have a constant sum")
        if kind.chance_mode == kinds.ChanceMode.SAMPLED_STOCHASTIC:
            raise ValueError(f"{game} samples its chance moves; they must be listed")
        if not kind.provides_information_state_string:
            raise ValueError(f"{game} has no information state strings, which name what is known")
        return cls(in_turns(game).new_initial_state(), game.utility_sum())

    def turn(self) -> Over | Chance | Player:
        state = self.state
        if state.is_terminal():
            return Over(state.player_return(0))
        if state.is_chance_node():
            return Chance(dict(state.chance_outcomes()))
        known = state.information_state_string()
        return Player(state.current_player(), known, state.legal_actions())

    def after(self, action: int) -> "Spiel":
        return Spiel(self.state.child(action), self.payoff_sum)


def policy(game: Any, mixes: Iterable[tuple[str, Iterable[tuple[str, float]]]]) -> Any:
    """A `TabularPolicy`, from each information state's actions and their probabilities."""
    table = import_module("open_spiel.python.policy").TabularPolicy(in_turns(game))
    for name, mix in mixes:
        if name not in table.state_lookup:
            raise ValueError(f"{game} has no state {name!r}; give the game that was solved")
        row = table.policy_for_key(name)
        for action, probability in mix:
            row[int(action)] = probability
    return table
