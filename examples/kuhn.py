"""Kuhn poker. Each player antes 1 and gets one of three cards, and a bet is 1 more."""

from dataclasses import dataclass

from bluff.tree import Chance, Over, Player, solve


@dataclass(frozen=True)
class Kuhn:
    history: str = ""
    """The two cards, and then each move: `p` to pass or fold, and `b` to bet or call."""

    def turn(self) -> Over | Chance | Player:
        cards, moves = self.history[:2], self.history[2:]
        if len(cards) < 2:
            left = [card for card in "JQK" if card not in cards]
            return Chance({card: 1 / len(left) for card in left})
        showdown = 1 if cards in ("QJ", "KJ", "KQ") else -1
        payoffs = {"pp": showdown, "bb": 2 * showdown, "pbb": 2 * showdown, "bp": 1, "pbp": -1}
        if moves in payoffs:
            return Over(payoffs[moves])
        player = len(moves) % 2
        return Player(player, cards[player] + moves, ["p", "b"])

    def after(self, action: str) -> "Kuhn":
        return Kuhn(self.history + action)


if __name__ == "__main__":
    print(f"The first player wins {solve(Kuhn(), exact=True).exact} a hand.")
