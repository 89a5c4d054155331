//! What every long solve shares: its limits, its progress and its checkpoints.

use std::sync::OnceLock;

use base::{Cancelled, Instant, Monitor, Progress};

use super::options::Limits;
use super::{Certificate, Stopped};

/// Checkpoints come after this many seconds, then at doubling times, at most so far apart.
const CHECKPOINT_SECONDS: (f64, f64) = (1.0, 120.0);

/// The most of its time that a solve spends on checkpoints.
const CHECKPOINT_SHARE: f64 = 0.03;

pub(crate) struct Pace<'a> {
    pub limits: Limits,
    started: Instant,
    /// The seconds of earlier spells of work.
    spent: f64,
    monitor: &'a dyn Monitor,
    /// When the next checkpoint is due.
    checkpoint: f64,
}

impl<'a> Pace<'a> {
    /// Starts the clock.
    pub fn new(limits: Limits, monitor: &'a dyn Monitor) -> Self {
        Self {
            limits,
            started: Instant::now(),
            spent: 0.0,
            monitor,
            checkpoint: CHECKPOINT_SECONDS.0,
        }
    }

    /// The same, with so many seconds on it already.
    pub fn after(self, spent: f64) -> Self {
        Self { spent, ..self }
    }

    pub fn seconds(&self) -> f64 {
        self.spent + self.started.elapsed().as_secs_f64()
    }

    /// Runs `keep`, if a checkpoint is due.
    pub fn checkpoint<E>(&mut self, keep: impl FnOnce() -> Result<(), E>) -> Result<(), E> {
        let now = self.seconds();
        if now >= self.checkpoint {
            keep()?;
            let cost = self.seconds() - now;
            self.checkpoint = now + now.min(CHECKPOINT_SECONDS.1).max(cost / CHECKPOINT_SHARE);
        }
        Ok(())
    }

    /// Works until the `bounds` are next measured, or returns why it cannot. `work` asks its argument
    /// whether to go on, and says whether it had the memory.
    pub fn lap(
        &self,
        bounds: Certificate,
        work: impl FnOnce(&(dyn Fn() -> bool + Sync)) -> Result<bool, Cancelled>,
    ) -> Option<Stopped> {
        // The bounds close about as fast as time passes.
        let closed = self.limits.target / bounds.exploitability.max(self.limits.target);
        let stopped = OnceLock::new();
        let proceed = || {
            let seconds = self.seconds();
            let progress = Progress::new("solving", closed.max(seconds / self.limits.seconds));
            if !self.monitor.proceed(progress.with_bounds(bounds.lower, bounds.upper)) {
                stopped.get_or_init(|| Stopped::Interrupt);
            } else if seconds >= self.limits.seconds {
                stopped.get_or_init(|| Stopped::Time);
            }
            stopped.get().is_none()
        };
        match work(&proceed) {
            Ok(room) => stopped.into_inner().or((!room).then_some(Stopped::Memory)),
            Err(_) => stopped.into_inner(),
        }
    }
}
