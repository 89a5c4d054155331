"""Players that are functions or programs."""

import sys
from pathlib import Path

import pytest

from bluff import dice

BOT = Path(__file__).parents[3] / "examples" / "bot.py"
GAME = dice.Game(1, "plain", sides=3)


def sceptic(hand, bids):
    return "challenge" if bids else {f"1x{hand[0]}": 0.5, "1x3" if hand[0] < 3 else "2x3": 0.5}


def test_a_function_is_graded_exploited_and_seated():
    grade = dice.grade(GAME, player=sceptic)
    assert grade.complete
    assert grade.upper == pytest.approx(1)
    best = dice.exploit(GAME, player=sceptic)
    assert best.win == pytest.approx((grade.upper, 1 - grade.lower))
    safe = dice.exploit(GAME, player=sceptic, safety=0.02, out="safe.bluff")
    assert dice.verify("safe.bluff").exploitability == safe.exploitability <= 0.02
    mine, theirs = dice.arena(players=[safe.strategy, sceptic], rounds=4000).players
    assert theirs.name == "sceptic"
    assert mine.win.rate == pytest.approx(sum(safe.win) / 2, abs=4 * mine.win.standard_error)


def test_a_functions_faults_name_the_history():
    with pytest.raises(ZeroDivisionError) as raised:
        dice.grade(GAME, player=lambda hand, bids: 1 / 0, threads=1)
    assert "the hand (1,) after the bids ('1x1',)" in raised.value.__notes__[0]
    with pytest.raises(ValueError, match=r"after `1x\d` it plays `1x1`"):
        dice.grade(GAME, player=lambda hand, bids: "1x1", threads=1)
    with pytest.raises(TypeError, match="give a name"):
        dice.grade(GAME, player=3)


def test_the_example_bot_plays_legally_and_beats_a_fool():
    bot = f"exec:'{sys.executable}' '{BOT}'"
    assert dice.grade(dice.Game((2, 1)), player=bot).complete

    def fool(hand, bids):
        return "challenge" if bids else "3x6"

    assert dice.arena(dice.Game(2), players=[bot, fool], rounds=200).players[0].win.lower > 0.6


def test_locks_and_draws_reach_python():
    Path("lock.toml").write_text('[[lock]]\nafter = ""\nonly = "1x1"\n')
    solution = dice.solve(GAME, lock="lock.toml")
    assert solution.locked
    assert solution.unlocked == solution.strategy.certificate
    assert dice.policy(solution.strategy).actions == ("1x1",)
    advice = dice.advise(hand="12336", draw=True, seed=1)
    assert advice.drawn in [option.action for option in advice.options if option.mix]


class Counter:
    """Makes its lowest raise or else its first call, and keeps what it is told."""

    def __init__(self):
        self.turns, self.showdowns = [], []

    def act(self, turn):
        self.turns.append(turn)
        return turn["legal"][0]

    def observe(self, showdown):
        self.showdowns.append(showdown)


def test_an_object_hears_its_turns_and_every_showdown() -> None:
    bot = Counter()
    played = dice.arena(dice.Game(2, "bar"), players=[bot, "odds"], rounds=40)
    assert played.players[0].name == "Counter"
    lost = sum(showdown["loser"] == showdown["seat"] for showdown in bot.showdowns)
    assert (len(bot.showdowns), lost / 40) == (40, played.players[0].loss.rate)
    assert bot.turns[0]["rules"]["baozi"] and bot.turns[0]["bids"] == []


def test_an_objects_faults_come_back() -> None:
    bot = Counter()
    bot.observe = lambda showdown: 1 / 0
    with pytest.raises(ZeroDivisionError):
        dice.arena(GAME, players=[bot, "odds"], rounds=2)
    bot.act = lambda turn: None
    with pytest.raises(TypeError, match="legal"):
        dice.arena(GAME, players=[bot, "odds"], rounds=2)


@pytest.mark.parametrize(
    "rules",
    [
        *["dahua", "dahua-strict", "bar", "perudo", "openspiel", "joker", "plain"],
        dice.Rules("perudo", calza=True, pi=True, out_of_turn=True),
    ],
)
def test_the_simple_bot_plays_matches_under_any_rules(rules) -> None:
    bot = f"bot:{sys.executable} {BOT.with_name('simple_bot.py')}"
    game = dice.Game([3, 3, 3], rules)
    played = dice.arena(game, players=[bot, "typical"], match=True, rounds=60)
    assert played.players[0].win.rate > 0.15
