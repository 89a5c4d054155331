//! The clock and the caller's monitor, as the solvers see them.

use base::Instant;

use crate::{Error, Monitor, Options, Progress};

/// Tells a solver when to stop.
pub(crate) struct Watch<'a> {
    monitor: &'a dyn Monitor,
    start: Instant,
    limit: f64,
}

impl<'a> Watch<'a> {
    pub(crate) fn start(options: &Options, monitor: &'a dyn Monitor) -> Result<Self, Error> {
        let limit = options.time_limit.unwrap_or(f64::INFINITY);
        if limit > 0.0 {
            Ok(Self { monitor, start: Instant::now(), limit })
        } else {
            Err(Error::BadTimeLimit(limit))
        }
    }

    pub(crate) fn seconds(&self) -> f64 {
        self.start.elapsed().as_secs_f64()
    }

    pub(crate) fn seconds_left(&self) -> f64 {
        (self.limit - self.seconds()).max(0.0)
    }

    /// Reports progress, and fails with `Cancelled` or `OutOfTime` if the work must end.
    pub(crate) fn check(&self, progress: Progress) -> Result<(), Error> {
        if !self.monitor.proceed(progress) {
            Err(Error::Cancelled)
        } else if self.seconds_left() == 0.0 {
            Err(Error::OutOfTime)
        } else {
            Ok(())
        }
    }
}
