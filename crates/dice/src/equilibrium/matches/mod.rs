//! A match of two players: a strategy for each of its rounds, and what they prove together.
//! `docs/methods/dice-matches.md` has the argument.

mod affine;
mod ladder;
mod solve;

use std::sync::Arc;

use base::{Budget, Stop};
use rayon::prelude::*;
use serde::Serialize;

pub(crate) use self::ladder::Ladder;
use self::ladder::Proof;
pub use self::solve::{MatchSolution, MatchSolver};
use super::{Certificate, Strategy};
use crate::rules::{Game, Penalty};

/// A strategy for each round that a match of two players can come to.
#[derive(Clone, Debug)]
pub struct MatchStrategy {
    pub(crate) ladder: Ladder,
    /// One for each rung.
    pub(crate) rounds: Vec<Arc<Strategy>>,
}

/// Bounds on an opener's chance of the match under perfect play, and on the strategies that prove them.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct MatchBounds {
    /// The middle of the bounds.
    pub value: f64,
    /// The least that the chance can be.
    pub lower: f64,
    /// The most.
    pub upper: f64,
    /// What the opener's strategies and the other's each win at least, against any opponent.
    pub secured: [f64; 2],
    /// What those two leave of 1. It exceeds the width, since errors that cancel in the value add up in play.
    pub exploitability: f64,
}

impl MatchBounds {
    fn new([lower, upper]: [f64; 2], secured: [f64; 2]) -> Self {
        let (lower, upper) = (lower.max(secured[0]), upper.min(1.0 - secured[1]));
        Self {
            value: lower.midpoint(upper),
            lower,
            upper,
            secured,
            exploitability: 1.0 - secured[0] - secured[1],
        }
    }

    /// `upper − lower`.
    pub fn width(&self) -> f64 {
        self.upper - self.lower
    }
}

/// What the strategies of a match prove.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct MatchValues {
    /// On the chance that the first round's opener wins the match.
    #[serde(flatten)]
    pub bounds: MatchBounds,
    /// `[a][b]`: that chance for an opener with `a` dice against `b`, where those dice can occur.
    pub values: Vec<Vec<Option<f64>>>,
    /// Each round, the fewest dice first.
    pub rounds: Vec<MatchRound>,
}

/// The bounds at one round of a match.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct MatchRound {
    /// The dice of its opener, and of the other.
    pub dice: [usize; 2],
    /// On the opener's chance of winning this round.
    pub round: Certificate,
    /// On their chance of winning the match from here.
    pub onward: MatchBounds,
    /// Whether the bounds prove that winning this round is better than losing it. The round's
    /// equilibrium is then the match's. The bounds hold either way.
    pub winning_is_better: bool,
}

impl MatchStrategy {
    /// The table of its first round.
    pub fn game(&self) -> &Game {
        &self.ladder.start
    }

    /// The strategy of each round.
    pub fn rounds(&self) -> &[Arc<Strategy>] {
        &self.rounds
    }

    pub(crate) fn proved(&self, budget: &Budget) -> Result<MatchValues, Stop> {
        let rounds: Vec<_> =
            self.rounds.par_iter().map(|round| round.proved(budget)).collect::<Result<_, _>>()?;
        let (ladder, proofs) = (&self.ladder, self.ladder.prove(&rounds));

        let most = self.game().cups().iter().copied().max().unwrap_or(0);
        let mut values = vec![vec![None; most + 1]; most + 1];
        let without_dice = f64::from(self.game().rules().penalty == Penalty::ShedDie);
        let round = |(index, game): (usize, &Game)| {
            let dice @ [a, b] = [game.cups()[0], game.cups()[1]];
            let Proof { bounds, stake } = proofs[index];
            values[a][b] = Some(bounds.value);
            (values[0][b], values[a][0]) = (Some(without_dice), Some(1.0 - without_dice));

            MatchRound {
                dice,
                round: rounds[index],
                onward: bounds,
                winning_is_better: stake[0] > 0.0,
            }
        };
        let rounds = ladder.games().enumerate().map(round).collect();
        Ok(MatchValues { bounds: proofs[ladder.first()].bounds, values, rounds })
    }
}
