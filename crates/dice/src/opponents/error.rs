//! What cannot be said of a player.

use base::words::joined;

/// Why habits or an opponent's name were refused.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(
        "habits are rates from 0 to 1; honesty and bluff sum to at most 1, and risk is neither end"
    )]
    Habits,
    #[error(
        "no opponent is called `{name}`; use rational, irrational, a simulated person such as \
         bluffer, or a name learnt from a log ({})",
        if known.is_empty() { "none has been learnt yet".into() } else { joined(known, ", ") }
    )]
    UnknownOpponent { name: String, known: Vec<String> },
    #[error(
        "{log} may be a correction of {earlier}: {alike} of its rounds are alike. \
         Say whether it replaces {replaced} earlier rounds, or is of other rounds"
    )]
    MayBeCorrection { log: String, earlier: String, alike: usize, replaced: usize },
    #[error(transparent)]
    Stopped(#[from] base::Stop),
}
