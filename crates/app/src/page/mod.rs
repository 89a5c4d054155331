//! The page's routes, as JSON in and JSON out, whatever carries them.
//!
//! Whoever can reach the page may ask, so each route checks its sizes before it makes its request,
//! and none reads or writes a file. The page keeps its own state, and may make any request twice.

mod board;
mod call;
mod cards;
mod games;
mod limits;
mod matrix;
mod profiles;
mod recent;
mod reported;
mod routes;
mod sheets;
mod solve;
mod solves;
mod state;
mod table;
mod table_body;
mod thresholds;
mod turn;

pub use self::call::Reply;
use self::call::{Call, crashed, reply, unfit};
pub use self::state::Page;
