//! The linear program that finds a player's best strategy among some of their sequences.

mod elimination;
mod factors;
mod program;
mod simplex;

pub(crate) use program::{Basis, Restricted};
pub(crate) use simplex::Allowance;
