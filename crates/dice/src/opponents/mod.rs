//! How people play: a model with four habits, and its estimation from a log of past rounds.

mod behaviour;
mod cup;
mod fit;
mod habits;
mod log;
mod profiles;
mod record;
mod store;

pub(crate) use behaviour::Turn;
pub(crate) use cup::Cup;
pub use fit::{Estimate, Profile};
pub use habits::Habits;
pub use log::Log;
pub use profiles::{Learnt, Profiles};
pub(crate) use record::Record;
