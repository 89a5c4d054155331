//! Bytes in and bytes out: each file format, with the reading of its earlier versions.
//!
//! `docs/reference/dice-files.md` specifies them.

mod card;
mod container;
mod game;
mod lock;
mod match_index;
mod profiles;
mod rules;
mod settings;
mod state;
mod strategy;

pub use match_index::MatchIndex;
