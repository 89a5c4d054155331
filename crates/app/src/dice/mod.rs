//! What can be asked about Liar's Dice.

mod cache;
mod checkpoint;
mod equilibrium;
mod learn;
mod lineup;
mod match_folder;
mod play;
mod players;
mod setting;
mod solve;
mod stored;
mod study;
mod turn;

pub use equilibrium::{Bounds, Chart, Explore, Mix, Open, Policy, Verified, Verify};
pub use learn::{Learn, Learnt};
pub use match_folder::MatchFolder;
pub use play::{Arena, Play, Score, Sitting};
pub use players::Who;
pub use setting::{AtTable, Explain, Mine, Table, read_rules};
pub use solve::{Kept, Save, Solve, SolveMatch};
pub use stored::Stored;
pub use study::{Exploit, Grade, Subject};
pub use turn::{Advise, Advised, Card, Odds, Thresholds};
