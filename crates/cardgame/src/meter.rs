//! Counts finished work, and consults the monitor now and then.

use std::sync::atomic::{AtomicU64, Ordering};

use base::{Monitor, Progress};

use crate::Error;

/// The progress of one stage of work, in states. Threads may share it.
pub(crate) struct Meter<'a> {
    monitor: &'a dyn Monitor,
    stage: &'static str,
    total: u64,
    /// The states between two reports.
    stride: u64,
    done: AtomicU64,
}

impl<'a> Meter<'a> {
    pub(crate) fn new(
        monitor: &'a dyn Monitor,
        stage: &'static str,
        total: u64,
        stride: u64,
    ) -> Self {
        Self { monitor, stage, total, stride, done: AtomicU64::new(0) }
    }

    pub(crate) fn advance(&self, states: usize) -> Result<(), Error> {
        let before = self.done.fetch_add(states as u64, Ordering::Relaxed);
        let due = before == 0 || before % self.stride + states as u64 >= self.stride;
        let progress = || Progress::new(self.stage, before as f64 / self.total.max(1) as f64);
        if due && !self.monitor.proceed(progress()) { Err(Error::Cancelled) } else { Ok(()) }
    }
}
