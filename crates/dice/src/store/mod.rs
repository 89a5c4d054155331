//! File formats and their versions. `docs/reference/dice-files.md` specifies them.

mod container;
mod error;
mod lock;
mod match_index;
mod profiles;
mod protocol;
mod rules;
mod settings;
mod state;
mod strategy;
mod tree;

pub use error::Error;
pub(crate) use lock::parse_locks;
pub use match_index::MatchIndex;
pub use profiles::{Witnessed, habits_by_name, merge_profiles};
pub(crate) use profiles::{from_json as parse_profiles, to_json as profiles_text};
pub use protocol::{Outsider, Respondent, Silence};
pub(crate) use rules::{parse_rules, rules_text};
#[cfg(test)]
pub(crate) use state::parse_state;
pub(crate) use state::{load_state, state_bytes};
pub(crate) use strategy::{load_strategy, parse_strategy, strategy_bytes};
pub use tree::strategy_name;

pub use crate::equilibrium::strategy::same_game;
