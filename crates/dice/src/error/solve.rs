//! What can go wrong in solving a game, or in using its strategy.

/// Why an equilibrium could not be found or used.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message says what it means")]
pub enum SolveError {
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
    #[error(
        "{name} is for another game: {difference}. Give the table that it was solved for, or solve \
         this one"
    )]
    OtherGame { name: String, difference: String },
    #[error(
        "the strategy's file claims bounds of {} to {}, but its strategies prove only {} to {}; it \
         was altered after the solve, so copy it again, or solve again",
        claimed[0], claimed[1], proved[0], proved[1]
    )]
    Overclaim { claimed: [f64; 2], proved: [f64; 2] },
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
