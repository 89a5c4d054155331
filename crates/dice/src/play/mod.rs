//! Playing rounds and matches out: between players in the arena, or against a person in a session.

mod arena;
mod person;
mod player;
mod review;
mod rounds;
mod seated;
mod session;
mod study;
mod tree;

pub use arena::{ArenaOptions, Learning, Score, Tournament};
pub use player::Player;
pub use review::{Decision, Review};
pub use rounds::Rate;
pub use session::{Session, View};
