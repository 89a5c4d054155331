//! What can be asked about Liar's Dice.

mod cache;
mod checkpoint;
mod equilibrium;
mod learn;
mod lineup;
mod match_folder;
mod play;
mod players;
mod protocol;
mod responses;
mod setting;
mod solve;
mod stored;
mod turn;

pub use equilibrium::{Bounds, Chart, Explore, Mix, Open, Policy, Verified, Verify};
pub use learn::{Learn, Learnt};
pub use match_folder::MatchFolder;
pub use play::{Arena, Play, Score, Sitting};
pub use players::PlayerSpec;
pub use responses::{Exploit, Grade, Subject};
pub use setting::{AtTable, Explain, Explanation, Mine, TableSpec, read_rules};
pub use solve::{Save, Saved, Solve, SolveMatch};
pub use stored::Stored;
pub use turn::{Advise, Advised, Card, Odds, Thresholds};
