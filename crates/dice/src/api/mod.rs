//! The public interface: each fallible call of a layer, under its released name and with the one
//! [`Error`].

pub(crate) mod equilibrium;
mod error;
mod files;
mod game;
mod matches;
mod players;

pub use error::Error;
pub use game::parse_cups;
pub use players::Player;
