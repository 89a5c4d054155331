//! Two-player zero-sum matrix games, solved with a certificate.

pub mod files;
mod monitor;

pub use monitor::{Monitor, Progress, Silent};
