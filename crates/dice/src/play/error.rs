//! What can go wrong in play.

use base::Stop;

use super::player_names;
use crate::{advice, equilibrium, opponents, policy, rules};

/// Why rounds could not be played.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("no player is called `{name}`; use {}, or a learnt name", player_names().join(", "))]
    UnknownPlayer { name: String },
    #[error(
        "{given} players are named for {seats} seats; name one a seat, or two (one against the rest)"
    )]
    Entrants { given: usize, seats: usize },
    #[error("play 2 to {most} rounds, not {rounds}")]
    Rounds { rounds: u64, most: u64 },
    #[error(
        "only a model that adapts to its opponents can learn; make the first player bayes, threshold or odds"
    )]
    CannotLearn,
    #[error("this round is not over; bid or challenge first")]
    RoundNotOver,
    #[error(
        "a best response is for two players, not {players}; compare larger tables in the arena"
    )]
    NotADuel { players: usize },
    #[error(transparent)]
    Equilibrium(#[from] equilibrium::Error),
    #[error(transparent)]
    Policy(#[from] policy::Error),
    #[error(transparent)]
    Matrix(#[from] zerosum::Error),
    #[error(transparent)]
    Advice(#[from] advice::Error),
    #[error(transparent)]
    Opponents(#[from] opponents::Error),
    #[error(transparent)]
    Rules(#[from] rules::Error),
    #[error(transparent)]
    Stopped(#[from] Stop),
}

impl From<equilibrium::EquilibriumError> for Error {
    fn from(error: equilibrium::EquilibriumError) -> Self {
        Self::Equilibrium(error.into())
    }
}
