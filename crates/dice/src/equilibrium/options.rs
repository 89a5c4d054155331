//! When a solve stops, and where it writes.

use std::path::PathBuf;

use super::error::EquilibriumError;
use crate::rules::Game;

pub(crate) const GIB: f64 = (1u64 << 30) as f64;

/// The target of a solve that is given neither a target nor a time limit.
const DEFAULT_TARGET: f64 = 1e-3;

/// The lowest target. The search is in single precision, which cannot be relied on for less.
const LOWEST_TARGET: f64 = 1e-6;

/// The share of the machine's available memory that a solve may take unless told otherwise.
const SAFE_SHARE: f64 = 0.6;

/// The settings of a solve. It stops at the first limit that it meets.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Options {
    /// The exploitability to reach: by default 1e-3, or with a time limit the lowest, 1e-6.
    pub target: Option<f64>,
    /// In seconds.
    pub time_limit: Option<f64>,
    /// In GiB: by default 60% of what is available.
    pub memory_limit: Option<f64>,
    /// Where to write the strategy, from time to time and at the end. The solver's state goes to
    /// the same name with `.state` added.
    pub out: Option<PathBuf>,
    /// A file of locks, which fix what the seats may do at given histories.
    pub lock: Option<PathBuf>,
}

impl Options {
    /// The quick solve, which is good enough to play: 1e-3 with up to four dice on the table, and
    /// 1e-2 with more. Games far larger than five dice each stop after two minutes.
    pub fn quick(game: &Game) -> Self {
        let few = game.cups().iter().sum::<usize>() <= 4;
        Self::default().target(if few { 1e-3 } else { 1e-2 }).time_limit(120.0)
    }

    /// Sets the exploitability to reach.
    #[must_use]
    pub fn target(self, target: f64) -> Self {
        Self { target: Some(target), ..self }
    }

    /// Sets the time limit.
    #[must_use]
    pub fn time_limit(self, seconds: f64) -> Self {
        Self { time_limit: Some(seconds), ..self }
    }

    /// Sets the memory limit.
    #[must_use]
    pub fn memory_limit(self, gibibytes: f64) -> Self {
        Self { memory_limit: Some(gibibytes), ..self }
    }

    /// Sets the file to write.
    #[must_use]
    pub fn out(self, path: impl Into<PathBuf>) -> Self {
        Self { out: Some(path.into()), ..self }
    }

    /// Sets the file of locks.
    #[must_use]
    pub fn lock(self, path: impl Into<PathBuf>) -> Self {
        Self { lock: Some(path.into()), ..self }
    }

    /// Checks them, on a machine with so many bytes `available`, if it says.
    pub(crate) fn limits(&self, available: Option<u64>) -> Result<Limits, EquilibriumError> {
        let reachable = |target| (LOWEST_TARGET..=1.0).contains(&target);
        let target = check("target", self.target, reachable, "from 1e-6 to 1, such as 0.001")?;
        let seconds = checked_seconds(self.time_limit)?;
        let memory = check("memory limit", self.memory_limit, |limit| limit > 0.0, "GiB above 0")?;
        let safe = available.map_or(2.0 * GIB, |bytes| SAFE_SHARE * bytes as f64);
        Ok(Limits {
            target: target.unwrap_or(if seconds.is_some() {
                LOWEST_TARGET
            } else {
                DEFAULT_TARGET
            }),
            seconds: seconds.unwrap_or(f64::INFINITY),
            bytes: memory.map_or(safe, |gibibytes| gibibytes * GIB),
        })
    }
}

/// Refuses a setting that is given and is not `valid`.
pub(super) fn check(
    name: &'static str,
    found: Option<f64>,
    valid: fn(f64) -> bool,
    allowed: &'static str,
) -> Result<Option<f64>, EquilibriumError> {
    match found {
        Some(found) if !valid(found) => Err(EquilibriumError::Setting { name, found, allowed }),
        _ => Ok(found),
    }
}

pub(crate) fn checked_seconds(limit: Option<f64>) -> Result<Option<f64>, EquilibriumError> {
    check("time limit", limit, |limit| limit > 0.0, "seconds above 0")
}

/// The options, checked and with their defaults.
#[derive(Clone, Copy)]
pub(crate) struct Limits {
    pub target: f64,
    pub seconds: f64,
    pub bytes: f64,
}

impl Limits {
    /// Refuses a solve that needs so many bytes to start.
    pub fn fit(&self, needed: f64) -> Result<(), EquilibriumError> {
        if needed > self.bytes {
            return Err(EquilibriumError::Memory { needed: needed / GIB, limit: self.bytes / GIB });
        }
        Ok(())
    }
}
