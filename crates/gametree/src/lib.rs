//! Two-player zero-sum game trees, solved with a certificate.
//!
//! ```
//! let tree = gametree::Tree::from_efg(r#"EFG 2 R "Pennies" { "Ann" "Bob" }
//!     p "" 1 1 "hide" { "heads" "tails" } 0
//!     p "" 2 1 "guess" { "heads" "tails" } 0  t "" 1 "" { -2 2 }  t "" 2 "" { 1 -1 }
//!     p "" 2 1 0                              t "" 2              t "" 3 "" { -1 1 }"#)?;
//! let solution = tree.solve()?;
//! assert!(solution.lower <= -0.2 && -0.2 <= solution.upper);
//! # Ok::<(), gametree::Error>(())
//! ```
//!
//! A [`Tree`] comes from Gambit's `.efg` format, or from any type that implements [`State`]. Whatever
//! method finds the strategies, a best response to each is worked out on that tree, and the
//! [`Solution`] carries the bounds that they prove. Players count from 0, and values are the first player's.

mod builder;
mod efg;
mod error;
mod form;
mod fraction;
mod lp;
mod options;
mod outline;
mod profile;
mod report;
mod scalar;
mod solution;
mod solver;
mod sparse;
mod spread;
mod state;
mod tree;
mod verify;

pub use base::{Monitor, Progress, Silent};
pub use error::Error;
pub use options::Options;
pub use outline::{Branch, Vertex};
pub use solution::{Decision, Method, Solution, Status};
pub use state::{Number, State, Turn};
pub use tree::Tree;
pub use verify::Bounds;
