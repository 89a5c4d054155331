//! Playing rounds out: between models in the arena, or against a person in a session.

mod arena;
mod luck;
mod player;
mod review;
mod rounds;
mod session;
mod showdown;

pub use arena::{ArenaOptions, Entrant, Learning, Tournament};
pub(crate) use luck::Luck;
pub use player::Player;
pub use review::{Decision, Review};
pub use rounds::Rate;
pub(crate) use rounds::{Z_95, checked_rounds, each_round};
pub use session::{Session, View};
pub use showdown::Showdown;
