//! What people type, read into the types of the rules: bids, hands, tables and logs.

mod bids;
mod cups;
mod hands;
mod log;
mod numbers;
mod record;
mod tidy;

pub(crate) use bids::{Said, parse_one, understand};
pub(crate) use hands::parse_faces;
pub use log::Log;
pub(crate) use record::{Record, plain_name, same_name};
pub(crate) use tidy::tidy;
