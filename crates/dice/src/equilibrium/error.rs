//! What can go wrong in solving for an equilibrium, or in reading one.

use base::Stop;
use base::words::joined;

use super::Certificate;
use crate::rules::{self, Game, Penalty};

/// Why a solve could not start or go on.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Equilibrium(#[from] EquilibriumError),
    #[error(transparent)]
    Rules(#[from] rules::Error),
    #[error(transparent)]
    Stopped(#[from] Stop),
}

/// Why an equilibrium could not be found, stored or used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message says what it is")]
pub enum EquilibriumError {
    #[error(
        "an equilibrium guarantees nothing among {players} players, since the others' mistakes can \
         cost you; it is solved for two only. At a larger table, advise and play with the `bayes` model"
    )]
    NotTwoPlayers { players: usize },
    #[error(
        "this game has {found} {what}, and the solver takes at most {limit}; use fewer dice or \
         sides, or the `bayes` model"
    )]
    TooLarge { what: &'static str, found: usize, limit: usize },
    #[error("the {name} is {found}, but must be {allowed}")]
    Setting { name: &'static str, found: f64, allowed: &'static str },
    #[error("{name} {fault}")]
    File { name: String, fault: FileFault },
    #[error(
        "{name} is for another game: {difference}. Give the table that it was solved for, or solve \
         this one"
    )]
    OtherGame { name: String, difference: String },
    #[error(
        "the strategy's file claims bounds of {} to {}, but its strategies prove only {} to {}; it \
         was altered after the solve, so copy it again, or solve again",
        claimed.lower, claimed.upper, proved.lower, proved.upper
    )]
    Overclaim { claimed: Certificate, proved: Certificate },
    #[error(
        "the search came only to an exploitability of {reached:.2e}, not {safety}; give it more time, or accept more"
    )]
    Unsafe { safety: f64, reached: f64 },
    #[error(
        "these rules cannot be solved with a proof: {because}. The nearest that can are {nearest}"
    )]
    Unprovable { because: &'static str, nearest: String },
    #[error("the match has no strategy for its round with dice {},{}; solve that too", dice[0], dice[1])]
    NoRound { dice: [usize; 2] },
}

impl EquilibriumError {
    /// Refuses a round that has other outcomes than a win and a loss.
    pub(crate) fn check_calls(game: &Game) -> Result<(), Self> {
        match game.has_calls() {
            false => Ok(()),
            true if game.has_calza() => {
                Err(Self::unprovable(game, "calza gives a round outcomes besides a win and a loss"))
            }
            true => Err(Self::unprovable(game, "劈 changes what a round is played for")),
        }
    }

    pub(super) fn unprovable(game: &Game, because: &'static str) -> Self {
        let rules = game.rules();
        let changes = [
            (game.has_calza(), "`calza = false`"),
            (rules.pi, "`pi = false`"),
            (rules.penalty == Penalty::Drink, "`penalty = \"lose-die\"`"),
            (rules.palifico, "no palifico"),
        ];
        let changes =
            joined(changes.iter().filter(|change| change.0).map(|change| change.1), " and ");
        let preset = rules.bidding_alone().name().map(|name| format!(", such as `{name}`"));
        Self::Unprovable {
            because,
            nearest: format!("the same with {changes}{}", preset.unwrap_or_default()),
        }
    }
}

/// What is wrong with a strategy or state file.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message says what it is")]
pub enum FileFault {
    #[error("is not the kind of file that a solve writes under that name")]
    Foreign,
    #[error("holds the solver's state, not a strategy; name the file without `.state`")]
    IsState,
    #[error("has format version {version}, and this release reads up to {known}; upgrade Bluff")]
    Newer { version: u32, known: u32 },
    #[error("is truncated after {found} bytes; copy it again, or solve again")]
    Truncated { found: u64 },
    #[error("is corrupt: its checksum does not match; copy it again, or solve again")]
    Checksum,
    #[error("is corrupt: {0}; solve again")]
    Malformed(&'static str),
}
