//! A game that is given by its rules.

use std::fmt::Display;

use base::words::shown;
use dashu_ratio::RBig;
use foldhash::HashMap;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::builder::{Builder, NOTHING, Outcome, TOO_MANY_NODES};
use crate::fraction::{Written, distribution};
use crate::{Error, Tree};

/// So many games are played at random first, to estimate the tree's size.
const PROBES: usize = 64;

/// An estimate of this many times the limit is refused. The estimate is unbiased, so by Markov's
/// inequality that befalls a game within the limit less than once in so many times.
const HOPELESS: f64 = 100.0;

const ENDLESS: Error = Error::TooLarge {
    limit: Tree::MAX_MOVES,
    what: "moves in one play",
    fix: "make sure that it always ends",
};

/// A moment in a game, with all that has happened so far. `examples/kuhn.rs` shows a whole game.
///
/// Its payoffs and probabilities are floats, unless it is a `State<Number>`.
pub trait State<N: Default = f64>: Sized {
    /// What a player or chance can do. It is shown as the action's name.
    type Action: Display;

    /// What happens next.
    fn turn(&self) -> Turn<Self::Action, N>;

    /// The state to which one of this turn's actions leads.
    fn after(&self, action: &Self::Action) -> Self;

    /// The sum of both players' payoffs, such as 1 if they are win probabilities.
    fn total(&self) -> N {
        N::default()
    }
}

/// A payoff or a probability.
#[derive(Clone, Debug, PartialEq)]
pub enum Number {
    /// It is read as the simplest fraction that it may stand for, so `1.0 / 3.0` is a third.
    Float(f64),
    /// A decimal or a fraction, which is read as in an `.efg` file.
    Text(String),
}

impl Default for Number {
    fn default() -> Self {
        Self::Float(0.0)
    }
}

impl From<f64> for Number {
    fn from(number: f64) -> Self {
        Self::Float(number)
    }
}

impl Number {
    fn written(&self) -> Result<Written, String> {
        let refusal = |number| format!("{number} is not a number between -1e150 and 1e150");
        match self {
            Self::Float(number) => {
                Written::computed(*number).ok_or_else(|| refusal(format!("{number:e}")))
            }
            Self::Text(text) => {
                Written::parse(text.trim()).ok_or_else(|| refusal(format!("`{}`", shown(text))))
            }
        }
    }

    fn payoff(&self) -> Result<RBig, String> {
        let written = self.written()?;
        Ok(if matches!(self, Self::Float(_)) { written.simplest() } else { written.value })
    }
}

/// What happens at a [`State`].
#[derive(Clone, Debug, PartialEq)]
pub enum Turn<A, N = f64> {
    /// The game is over, and this is the first player's payoff.
    Over(N),
    /// Chance takes one of these actions, with its probability.
    Chance(Vec<(A, N)>),
    /// A player chooses.
    Player {
        /// 0 or 1.
        player: usize,
        /// All that the player knows. They cannot tell apart two states that have the same text.
        infoset: String,
        /// What they can do. It is the same, and in the same order, at all such states.
        actions: Vec<A>,
    },
}

impl<A, N> Turn<A, N> {
    fn into_actions(self) -> Vec<A> {
        match self {
            Self::Over(_) => Vec::new(),
            Self::Chance(branches) => branches.into_iter().map(|(action, _)| action).collect(),
            Self::Player { actions, .. } => actions,
        }
    }
}

impl Tree {
    /// The most moves in one play of a game that is given by its rules.
    pub const MAX_MOVES: usize = 10_000;

    /// Plays out every game that can follow from `start`.
    pub fn from_rules<N>(title: &str, start: impl State<N>) -> Result<Self, Error>
    where
        N: Clone + Default + Into<Number>,
    {
        probe(&start)?;
        let builder = Builder::new(title.to_owned(), ["First", "Second"].map(String::from));
        let (infosets, outcomes) = Default::default();
        let mut explorer = Explorer { builder, infosets, outcomes, total: start.total().into() };
        let actions = explorer.add(start.turn())?;
        let mut path = vec![(start, actions.into_iter())];
        while let Some((state, actions)) = path.last_mut() {
            let Some(action) = actions.next() else {
                path.pop();
                continue;
            };
            let next = state.after(&action);
            let actions = explorer.add(next.turn())?;
            if path.len() > Self::MAX_MOVES {
                return Err(ENDLESS);
            }
            path.push((next, actions.into_iter()));
        }
        Ok(explorer.builder.finish())
    }
}

/// Refuses a game that is far too large, by Knuth's estimate: a play that is chosen at random stands
/// for as many as the product of its counts of actions.
fn probe<N: Default>(start: &impl State<N>) -> Result<(), Error> {
    let (mut random, mut nodes) = (Pcg64Mcg::seed_from_u64(0), 0.0);
    for _ in 0..PROBES {
        let (mut reached, mut width) = (None, 1.0);
        for moves in 0.. {
            let state = reached.as_ref().unwrap_or(start);
            let actions = state.turn().into_actions();
            if actions.is_empty() {
                break;
            }
            if moves == Tree::MAX_MOVES {
                return Err(ENDLESS);
            }
            width *= actions.len() as f64;
            nodes += width / PROBES as f64;
            reached = Some(state.after(&actions[random.random_range(0..actions.len())]));
        }
        if nodes > HOPELESS * Tree::MAX_NODES as f64 {
            return Err(TOO_MANY_NODES);
        }
    }
    Ok(())
}

struct Explorer {
    builder: Builder,
    infosets: [HashMap<String, u32>; 2],
    /// By the bits of the first player's payoff, where that is a float.
    outcomes: HashMap<u64, Outcome>,
    total: Number,
}

impl Explorer {
    /// Adds a node, and gives its actions.
    fn add<A: Display, N: Clone + Into<Number>>(
        &mut self,
        turn: Turn<A, N>,
    ) -> Result<Vec<A>, Error> {
        match &turn {
            Turn::Over(payoff) => {
                let outcome =
                    self.outcome(&payoff.clone().into()).map_err(|problem| self.refuse(problem))?;
                self.builder.terminal(outcome)?;
            }
            Turn::Chance(branches) => {
                let lottery = self.lottery(branches).map_err(|problem| self.refuse(problem))?;
                self.builder.chance(lottery, NOTHING)?;
            }
            Turn::Player { player, infoset, actions } => {
                let set = self
                    .infoset(*player, infoset, actions)
                    .map_err(|problem| self.refuse(problem))?;
                self.builder.decision(*player, set, NOTHING)?;
            }
        }
        Ok(turn.into_actions())
    }

    fn refuse(&mut self, problem: String) -> Error {
        Error::BadState { path: self.builder.path(), problem }
    }

    fn outcome(&mut self, payoff: &Number) -> Result<Outcome, String> {
        let bits = if let Number::Float(payoff) = payoff { Some(payoff.to_bits()) } else { None };
        if let Some(&outcome) = bits.and_then(|bits| self.outcomes.get(&bits)) {
            return Ok(outcome);
        }
        let (own, total) = (payoff.payoff()?, self.total.payoff()?);
        let outcome = self.builder.outcome([own.clone(), total - own]);
        self.outcomes.extend(bits.map(|bits| (bits, outcome)));
        Ok(outcome)
    }

    fn lottery<A: Display, N: Clone + Into<Number>>(
        &mut self,
        branches: &[(A, N)],
    ) -> Result<u32, String> {
        let written: Result<Vec<_>, _> =
            branches.iter().map(|(_, probability)| probability.clone().into().written()).collect();
        let actions = branches.iter().map(|(action, _)| action.to_string()).collect();
        Ok(self.builder.lottery(actions, distribution(&written?)?))
    }

    fn infoset<A: Display>(
        &mut self,
        player: usize,
        name: &str,
        actions: &[A],
    ) -> Result<u32, String> {
        let known = self
            .infosets
            .get_mut(player)
            .ok_or_else(|| format!("the player is {player}, but must be 0 or 1"))?;
        let actions = Vec::from_iter(actions.iter().map(A::to_string));
        match known.get(name) {
            _ if actions.is_empty() => {
                Err("the game is not over, but the player has no action".to_owned())
            }
            Some(&set) if *self.builder.tree.infosets[player][set as usize].actions == actions => {
                Ok(set)
            }
            Some(_) => Err(format!(
                "the information set \"{}\" had other actions at an earlier state; it must have the same ones, in the same order",
                shown(name)
            )),
            None => {
                let set =
                    self.builder.infoset(player, known.len() as u64 + 1, name.to_owned(), actions);
                known.insert(name.to_owned(), set);
                Ok(set)
            }
        }
    }
}
