//! Stored strategies for two players, and the verifier that proves their bounds.
//!
//! A [`Strategy`] holds a [`Plan`] for each seat. The verifier computes an exact best response to each plan,
//! and the two results bound the value of the game. It shares nothing with the solver but the compiled
//! rules and locks, so a fault in the solver can widen the bounds but cannot make them false.

mod analysis;
mod best_response;
mod certificate;
pub(crate) mod chart;
mod cursor;
mod locks;
mod plan;
mod solvable;
mod stored;

pub use analysis::{Analysis, Mixes};
pub(crate) use best_response::{answered, best_response_value};
pub use certificate::Certificate;
pub(crate) use cursor::Cursor;
pub use locks::Locks;
pub(crate) use locks::{HandLock, Lock, Move};
pub(crate) use plan::{CERTAIN, NodeId, Plan, ROOT, Range, probability, weight};
pub(crate) use solvable::unprovable;
pub use stored::Strategy;
