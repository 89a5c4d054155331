//! What can be asked about Liar's Dice.

mod bot;
mod cache;
mod cards;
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
mod thresholds;
mod turn;

pub use bot::bot;
pub use equilibrium::{Bounds, Chart, Explore, Mix, Open, Policy, Verified, Verify};
pub use learn::{Learn, Learnt};
pub use match_folder::MatchFolder;
pub use play::{Arena, Drill, Play, Score, Sitting};
pub use players::PlayerSpec;
pub use responses::{Exploit, Grade, Subject};
pub use setting::{AtTable, Explain, Explanation, Mine, TableSpec, read_rules};
pub use solve::{Save, Saved, Solve, SolveMatch};
pub use stored::Stored;
pub use thresholds::{CardReport, Summary, Thresholds, ThresholdsModel};
pub use turn::{Advise, Advised, Odds};
