//! The linear program that finds a player's best strategy among some of their sequences.

mod elimination;
mod factors;
mod program;
mod simplex;
mod vector;

pub(crate) use program::Restricted;
pub(crate) use simplex::Allowance;
