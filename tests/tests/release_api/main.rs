//! Every public item of release 0.1.0, used once with the types that it had there: functions,
//! fields, variants, constants and trait implementations. A change that would break a program
//! written against that release stops this from compiling.
//!
//! The modules were generated from the release's rustdoc JSON. Never edit a line to make it pass.

#![allow(dead_code, clippy::all, reason = "the items exist to be type-checked")]

#[rustfmt::skip]
mod cardgame;
#[rustfmt::skip]
mod dice;
#[rustfmt::skip]
mod zerosum;

mod traits {
    pub use std::fmt::{Debug, Display};
    pub use std::hash::Hash;
    pub use std::panic::{RefUnwindSafe, UnwindSafe};
    pub use std::str::FromStr;
}
