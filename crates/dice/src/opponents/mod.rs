//! How people play: a model with four habits, and its estimation from logs of past rounds.

mod behaviour;
mod cup;
mod fit;
mod habits;
mod overlap;
mod profiles;

pub(crate) use behaviour::Turn;
pub(crate) use cup::Cup;
pub use fit::{Estimate, Profile};
pub use habits::Habits;
pub use profiles::{Doubtful, Learnt, Profiles};
