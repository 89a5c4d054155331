//! File formats and their versions, on any [`base::Storage`]. `docs/reference/dice-files.md`
//! specifies them.

mod cache;
mod container;
mod error;
mod lock;
mod log;
mod matches;
mod profiles;
mod protocol;
mod rules;
mod settings;
mod solve;
mod state;
mod strategy;
mod tree;

pub(crate) use cache::cache_file;
pub use cache::{cached, quick, strategy_name};
pub use error::Error;
pub(crate) use log::load_log;
pub use log::save_log;
pub use matches::{MatchFolder, solve_match};
pub(crate) use profiles::save_profiles;
pub use profiles::{
    Witnessed, habits_by_name, learn, load_profiles, merge_profiles, profiles_file,
};
pub use protocol::{Breakdown, Outsider, Respondent};
pub use rules::load_rules;
pub(crate) use rules::{parse_rules, rules_text};
pub use solve::{Start, solve};
pub use strategy::{check_writable, load_strategy, save_strategy};
pub(crate) use strategy::{parse_strategy, strategy_bytes};
#[cfg(test)]
pub(crate) use {lock::parse_locks, state::parse_state};
