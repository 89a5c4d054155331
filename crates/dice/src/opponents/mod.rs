//! How people play: a model with four habits, and its estimation from a log of past rounds.

mod behaviour;
mod cup;
mod error;
mod fit;
mod habits;
mod imitation;
mod log;
mod overlap;
mod profiles;
mod record;

pub(crate) use behaviour::Turn;
pub(crate) use cup::Cup;
pub use error::Error;
pub use fit::{Estimate, Profile};
pub use habits::Habits;
pub(crate) use imitation::Imitation;
pub use log::{Error as LogError, Log};
pub use profiles::{Doubtful, Learnt, Profiles};
pub(crate) use record::{Record, plain_name};
