//! What can be asked about Liar's Dice.

mod equilibrium;
mod play;
mod players;
mod setting;
mod turn;

pub use equilibrium::{Bounds, Chart, Explore, Mix, Open, Policy, Solve, Verify};
pub use play::{Arena, Play, Score, Sitting};
pub use players::{Learn, Learnt};
pub use setting::{AtTable, Explain, Mine, Stored, Table};
pub use turn::{Advise, Card, Odds, Thresholds};
