//! The strategies of a match.

use base::{Budget, Monitor, Stop};
use rayon::prelude::*;
use serde::Serialize;

use super::MatchBounds;
use super::graph::{MatchGraph, Proof};
use crate::error::{Result, SolveError};
use crate::resolve::Resolver;
use crate::rules::{Game, Penalty};
use crate::strategy::Certificate;

/// A strategy for each round that a match of two players can come to.
#[derive(Clone, Debug)]
pub struct MatchStrategy {
    pub(super) graph: MatchGraph,
    /// One for each stage.
    pub(super) rounds: Vec<Resolver>,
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
    /// The match that starts with `game`, from a strategy for each of its rounds, in any order.
    pub fn new(game: &Game, rounds: &[Resolver]) -> Result<Self> {
        let graph = MatchGraph::new(game)?;
        let round = |game: &Game| {
            let found = rounds
                .iter()
                .find(|round| round.strategy().game().bidding_alone() == game.bidding_alone());
            found.cloned().ok_or(SolveError::NoRound { dice: [game.cups()[0], game.cups()[1]] })
        };
        Ok(Self { rounds: graph.games().map(round).collect::<Result<_, _>>()?, graph })
    }

    /// The table of its first round.
    pub fn game(&self) -> &Game {
        &self.graph.start
    }

    /// The strategy of each round.
    pub fn rounds(&self) -> &[Resolver] {
        &self.rounds
    }

    /// The bounds that it proves, or an error if the file of a round claimed more than that round proves.
    pub fn audit(&self, monitor: &dyn Monitor) -> Result<MatchValues> {
        self.rounds.par_iter().try_for_each(|round| round.strategy().audit(monitor).map(drop))?;
        Ok(self.values(&Budget::new(monitor))?)
    }

    pub(super) fn values(&self, budget: &Budget) -> Result<MatchValues, Stop> {
        let rounds: Vec<_> = self
            .rounds
            .par_iter()
            .map(|round| round.strategy().bounds_within(budget))
            .collect::<Result<_, _>>()?;
        let (graph, proofs) = (&self.graph, self.graph.prove(&rounds));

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
        let rounds = graph.games().enumerate().map(round).collect();
        Ok(MatchValues { bounds: proofs[graph.first()].bounds, values, rounds })
    }
}
