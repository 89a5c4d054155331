//! What can be wrong with a request for advice, or for play.

/// Why a player, an opponent or an arena was refused.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message says what it means")]
pub enum PlayError {
    #[error("no model is called `{name}`; use {known}")]
    UnknownModel { name: String, known: String },
    #[error("no player is called `{name}`; use {known}, card, or a learnt name")]
    UnknownPlayer { name: String, known: String },
    #[error(
        "no opponent is called `{name}`; use rational, irrational, a simulated person such as \
         bluffer, or a name learnt from a log ({known})"
    )]
    UnknownOpponent { name: String, known: String },
    #[error(
        "habits are rates from 0 to 1; honesty and bluff sum to at most 1, and risk is neither end"
    )]
    Habits,
    #[error("{given} opponents are named, but I face {others}; name one for all, or each in turn")]
    Opponents { given: usize, others: usize },
    #[error("a risk is a probability from 0 to 1, such as 0.5, not {risk}")]
    Risk { risk: f64 },
    #[error(
        "seat {seat} has nothing to say: it is not their turn, and these rules allow them no call now"
    )]
    NothingToSay { seat: usize },
    #[error(
        "{given} players are named for {seats} seats; name one a seat, or two (one against the rest)"
    )]
    Players { given: usize, seats: usize },
    #[error("{} 2 to {most} rounds, not {rounds}", match *setting { "log" => "a log takes", "learn" => "learn from", _ => "play" })]
    Rounds { rounds: u64, most: u64, setting: &'static str },
    #[error(
        "only a model that adapts to its opponents can learn; make the first player bayes, threshold or odds"
    )]
    CannotLearn,
    #[error(
        "a best response is for two players, not {players}; compare larger tables in the arena"
    )]
    NotTwoPlayers { players: usize },
    #[error("{name} was made for another table; make a player for this one")]
    OtherTable { name: String },
}
