//! When a solve stops, and where it writes.

use std::path::PathBuf;

use sysinfo::System;

use super::error::EquilibriumError;

pub(super) const GIB: f64 = (1u64 << 30) as f64;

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
}

impl Options {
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

    pub(super) fn limits(&self) -> Result<Limits, EquilibriumError> {
        let check = |name, found: Option<f64>, valid: fn(f64) -> bool, allowed| match found {
            Some(found) if !valid(found) => Err(EquilibriumError::Setting { name, found, allowed }),
            _ => Ok(found),
        };
        let reachable = |target| (LOWEST_TARGET..=1.0).contains(&target);
        let target = check("target", self.target, reachable, "from 1e-6 to 1, such as 0.001")?;
        let positive = |limit| limit > 0.0;
        let seconds = check("time limit", self.time_limit, positive, "seconds above 0")?;
        let memory = check("memory limit", self.memory_limit, positive, "GiB above 0")?;
        Ok(Limits {
            target: target.unwrap_or(if seconds.is_some() {
                LOWEST_TARGET
            } else {
                DEFAULT_TARGET
            }),
            seconds: seconds.unwrap_or(f64::INFINITY),
            bytes: memory.map_or_else(safe_memory, |gibibytes| gibibytes * GIB),
        })
    }
}

/// The options, checked and with their defaults.
pub(super) struct Limits {
    pub target: f64,
    pub seconds: f64,
    pub bytes: f64,
}

fn safe_memory() -> f64 {
    let mut system = System::new();
    system.refresh_memory();
    let container = system.cgroup_limits().map_or(u64::MAX, |limits| limits.total_memory);
    match system.available_memory().min(container) {
        // The system does not say.
        0 => 2.0 * GIB,
        bytes => SAFE_SHARE * bytes as f64,
    }
}
