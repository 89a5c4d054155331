//! One round of two players as a tree, for any solver of game trees.

use std::fmt::{self, Display};

use base::words::joined;
use gametree::{Error, State, Tree, Turn};

use crate::odds::hand_probability;
use crate::rules::{Action, Game, Hand, Referee};

const TOO_LARGE: Error = Error::TooLarge {
    limit: Tree::MAX_NODES,
    what: "nodes",
    fix: "a tree needs fewer dice, or fewer sides",
};

impl Game {
    /// The tree of one round, with every action that the referee allows. The winner gets 1 and the loser 0, and a
    /// raised stake multiplies how far each is from ½.
    pub fn tree(&self) -> Result<Tree, Error> {
        let &[first, second] = self.cups() else { return Err(Error::Players(self.players())) };
        // Every deal has the same actions below it, so one of them gives the size.
        let deals = Hand::kinds(first, self.sides()) * Hand::kinds(second, self.sides());
        let (mut nodes, mut pending) = (0.0, vec![Referee::deal(self, 0)]);
        while let Some(referee) = pending.pop() {
            let actions = choices(&referee);
            nodes += deals * actions.len() as f64;
            if nodes > Tree::MAX_NODES as f64 {
                return Err(TOO_LARGE);
            }
            pending.extend(actions.into_iter().map(|action| acted(&referee, action)));
        }
        let rules = self.rules().name().unwrap_or("house");
        let title = format!(
            "Liar's Dice, {first} against {second}, with {} sides and {rules} rules",
            self.sides()
        );
        Tree::from_rules(&title, Position { game: self, stage: Stage::Rolling(None) })
    }
}

fn choices(referee: &Referee) -> Vec<Action> {
    referee.asked().map_or_else(Vec::new, |seat| referee.actions_of(seat))
}

fn acted(referee: &Referee, action: Action) -> Referee {
    let mut next = referee.clone();
    next.act_for(referee.asked().expect("someone has a choice"), action)
        .expect("the referee offered it");
    next
}

struct Position<'a> {
    game: &'a Game,
    stage: Stage,
}

enum Stage {
    /// It holds the opener's hand, once that is rolled.
    Rolling(Option<Hand>),
    /// It holds all that has been said, in words.
    Playing(Box<Referee>, String),
}

enum Step {
    Roll(Hand),
    Say(Action),
}

impl Display for Step {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Roll(hand) => out.write_str(&joined(hand.dice(), ",")),
            Self::Say(action) => action.fmt(out),
        }
    }
}

impl State for Position<'_> {
    type Action = Step;

    fn turn(&self) -> Turn<Step> {
        match &self.stage {
            Stage::Rolling(first) => {
                let hands =
                    Hand::all(self.game.cups()[usize::from(first.is_some())], self.game.sides());
                let rolls =
                    hands.into_iter().map(|hand| (hand_probability(self.game, &hand), hand));
                Turn::Chance(
                    rolls
                        .filter(|roll| roll.0 > 0.0)
                        .map(|(chance, hand)| (Step::Roll(hand), chance))
                        .collect(),
                )
            }
            Stage::Playing(referee, said) => match (referee.showdown(), referee.asked()) {
                (Some(end), _) => {
                    Turn::Over(0.5 + end.stake as f64 * if end.winner == 0 { 0.5 } else { -0.5 })
                }
                (None, asked) => {
                    let player = asked.expect("the round goes on");
                    let infoset =
                        format!("holding {}{said}", joined(referee.hands()[player].dice(), ","));
                    Turn::Player {
                        player,
                        infoset,
                        actions: choices(referee).into_iter().map(Step::Say).collect(),
                    }
                }
            },
        }
    }

    fn after(&self, step: &Step) -> Self {
        let stage = match (&self.stage, step) {
            (Stage::Rolling(None), Step::Roll(hand)) => Stage::Rolling(Some(hand.clone())),
            (Stage::Rolling(Some(first)), Step::Roll(hand)) => {
                let referee = Referee::new(self.game, vec![first.clone(), hand.clone()]);
                Stage::Playing(referee.expect("both hands can be rolled").into(), String::new())
            }
            (Stage::Playing(referee, said), Step::Say(action)) => {
                let before = if said.is_empty() { ", after" } else { said };
                Stage::Playing(acted(referee, *action).into(), format!("{before} {action}"))
            }
            _ => unreachable!("a step is one of its turn's"),
        };
        Self { game: self.game, stage }
    }

    fn total(&self) -> f64 {
        1.0
    }
}
