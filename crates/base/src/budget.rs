//! The limits on a piece of long work: its time, its memory, and the monitor that may cancel it.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use web_time::Instant;

use crate::{Monitor, Progress, Silent};

/// The bytes in a gibibyte.
pub const GIB: f64 = (1u64 << 30) as f64;

/// Why work must stop.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum Stop {
    /// The monitor said so.
    #[error("cancelled")]
    Cancelled,
    /// The time limit has passed.
    #[error("the time limit ran out before there was a result; give it more time")]
    Time,
    /// Going on would pass the memory limit.
    #[error(
        "this needs more than the memory limit of {:.3} GiB; raise the limit, or choose a smaller game",
        limit / GIB
    )]
    Memory {
        /// The bytes that the work may take.
        limit: f64,
    },
}

/// What long work may spend. The work asks it often whether to go on, and each time the monitor
/// hears of the progress. Copies share the clock, so they can be handed to threads and to later stages.
#[derive(Clone, Copy)]
pub struct Budget<'a> {
    monitor: &'a dyn Monitor,
    started: Instant,
    /// The seconds that were spent before `started`.
    earlier: f64,
    seconds: f64,
    /// Nothing stops the work before so many seconds have passed.
    grace: f64,
    bytes: f64,
    /// What the monitor is told, in place of what each part of the work reports.
    shown: Option<Progress>,
}

impl<'a> Budget<'a> {
    /// Starts the clock. Until it is given limits, only the monitor stops the work.
    pub fn new(monitor: &'a dyn Monitor) -> Self {
        let (seconds, bytes) = (f64::INFINITY, f64::INFINITY);
        let started = Instant::now();
        Self { monitor, started, earlier: 0.0, seconds, grace: 0.0, bytes, shown: None }
    }

    /// Checks a time limit in seconds and a memory limit in GiB, and starts the clock. Without a memory
    /// limit, the work may take 60% of what is available.
    #[cfg(feature = "system")]
    pub fn within(
        time_limit: Option<f64>,
        memory_limit: Option<f64>,
        monitor: &'a dyn Monitor,
    ) -> Result<Self, crate::BadSetting> {
        let check = |name, limit, allowed| {
            crate::BadSetting::check(name, limit, |limit| limit > 0.0, allowed)
        };
        let seconds = check("time limit", time_limit, "seconds above 0")?;
        let gibibytes = check("memory limit", memory_limit, "GiB above 0")?;
        let usual = || crate::available_memory().map_or(2.0 * GIB, |bytes| 0.6 * bytes as f64);
        Ok(Self::new(monitor)
            .time_limit(seconds)
            .memory_limit(gibibytes.map_or_else(usual, |limit| limit * GIB)))
    }

    /// A budget that never stops the work.
    pub fn unlimited() -> Self {
        Self::new(&Silent)
    }

    /// Stops the work so many seconds after the clock started, if no other limit comes first.
    #[must_use]
    pub fn time_limit(self, seconds: impl Into<Option<f64>>) -> Self {
        Self { seconds: self.seconds.min(seconds.into().unwrap_or(f64::INFINITY)), ..self }
    }

    /// Lets the work take so many bytes.
    #[must_use]
    pub fn memory_limit(self, bytes: f64) -> Self {
        Self { bytes, ..self }
    }

    /// Counts seconds that the same work took in earlier spells.
    #[must_use]
    pub fn after(self, seconds: f64) -> Self {
        Self { earlier: self.earlier + seconds, ..self }
    }

    /// The budget for set-up, without which there is no result at all. It is not stopped in the
    /// first second, so that a very short limit still gives a result on a small problem.
    #[must_use]
    pub fn for_set_up(self) -> Self {
        Self { grace: 1.0, ..self }
    }

    /// The budget for the next part of the work, which may take this share of the time that is left.
    #[must_use]
    pub fn part(self, share: f64) -> Self {
        let (started, seconds) = (Instant::now(), share * self.seconds_left());
        Self { started, earlier: 0.0, seconds, grace: 0.0, ..self }
    }

    /// Has every check show this progress, or the share of the time that has passed if that is more.
    #[must_use]
    pub fn showing(self, progress: Progress) -> Self {
        Self { shown: Some(progress), ..self }
    }

    /// The seconds that have been spent.
    pub fn elapsed(&self) -> f64 {
        self.earlier + self.started.elapsed().as_secs_f64()
    }

    /// The seconds until the time limit. Without one, they are infinite.
    pub fn seconds_left(&self) -> f64 {
        (self.seconds - self.elapsed()).max(0.0)
    }

    /// The share of the time limit that has passed. Without one, it is 0.
    pub fn time_spent(&self) -> f64 {
        if self.seconds.is_finite() { (self.elapsed() / self.seconds).min(1.0) } else { 0.0 }
    }

    /// The memory limit, in bytes.
    pub fn bytes(&self) -> f64 {
        self.bytes
    }

    /// Fails if work that takes so many bytes would pass the memory limit.
    pub fn fit(&self, needed: f64) -> Result<(), Stop> {
        if needed > self.bytes { Err(Stop::Memory { limit: self.bytes }) } else { Ok(()) }
    }

    /// Tells the monitor of the progress, and fails if the work must stop.
    pub fn report(&self, progress: Progress) -> Result<(), Stop> {
        let spent = self.time_spent();
        let shown = |shown: Progress| Progress { fraction: shown.fraction.max(spent), ..shown };
        let stop = match self.monitor.proceed(self.shown.map_or(progress, shown)) {
            false => Stop::Cancelled,
            true if spent == 1.0 => Stop::Time,
            true => return Ok(()),
        };
        if self.elapsed() < self.grace { Ok(()) } else { Err(stop) }
    }

    /// The same, for work that has no progress of its own to report.
    pub fn check(&self) -> Result<(), Stop> {
        self.report(Progress::new("working", 0.0))
    }

    /// Starts a stage of so many steps, which reports once in each `stride` of them.
    pub fn steps(self, stage: &'static str, total: u64, stride: u64) -> Steps<'a> {
        Steps { budget: self, stage, total, stride, done: AtomicU64::new(0) }
    }
}

/// Holds work that knows only of a monitor to the budget's time limit.
impl Monitor for Budget<'_> {
    fn proceed(&self, progress: Progress) -> bool {
        self.report(progress).is_ok()
    }
}

/// The steps that a stage of work has finished, on all its threads.
pub struct Steps<'a> {
    budget: Budget<'a>,
    stage: &'static str,
    total: u64,
    stride: u64,
    done: AtomicU64,
}

impl<'a> Steps<'a> {
    /// Counts so many more steps, and fails if a report is due and the work must stop.
    pub fn advance(&self, steps: usize) -> Result<(), Stop> {
        let before = self.done.fetch_add(steps as u64, Relaxed);
        let is_due = before == 0 || before % self.stride + steps as u64 >= self.stride;
        if is_due { self.budget.report(self.progress(before)) } else { Ok(()) }
    }

    /// The budget for one long step, whose checks show how far the stage has come.
    pub fn budget(&self) -> Budget<'a> {
        self.budget.showing(self.progress(self.done.load(Relaxed)))
    }

    fn progress(&self, done: u64) -> Progress {
        Progress::new(self.stage, done as f64 / self.total.max(1) as f64)
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Mutex;

    use super::*;

    #[test]
    fn each_limit_stops_the_work_for_its_own_reason() {
        let budget = Budget::unlimited().time_limit(100.0).memory_limit(10.0);
        assert_eq!((budget.check(), budget.fit(10.0)), (Ok(()), Ok(())));
        assert_eq!(budget.after(100.0).check(), Err(Stop::Time));
        assert_eq!(budget.time_limit(1000.0).after(100.0).check(), Err(Stop::Time));
        assert_eq!(budget.fit(11.0), Err(Stop::Memory { limit: 10.0 }));
        assert_eq!(Budget::new(&|_| false).check(), Err(Stop::Cancelled));
    }

    #[test]
    fn a_part_has_its_share_of_the_time_that_is_left() {
        let part = Budget::unlimited().time_limit(1000.0).after(600.0).part(0.5);
        assert_eq!(
            (part.after(150.0).check(), part.after(200.0).check()),
            (Ok(()), Err(Stop::Time))
        );
        assert_eq!(part.after(200.0).part(0.5).check(), Err(Stop::Time));
        assert_eq!(Budget::unlimited().part(0.5).seconds_left(), f64::INFINITY);
    }

    #[test]
    fn set_up_is_stopped_only_after_its_first_second() {
        let set_up = Budget::unlimited().time_limit(1e-9).for_set_up();
        assert_eq!(Budget::new(&|_| false).for_set_up().after(-1000.0).check(), Ok(()));
        assert_eq!(set_up.after(1.0).check(), Err(Stop::Time));
    }

    #[test]
    fn steps_report_once_in_each_stride() {
        let heard = Mutex::new(Vec::new());
        let monitor = |progress: Progress| {
            heard.lock().unwrap().push(progress.fraction);
            true
        };
        let steps = Budget::new(&monitor).steps("counting", 8, 4);
        (0..8).for_each(|_| steps.advance(1).unwrap());
        steps.budget().check().unwrap();
        assert_eq!(heard.into_inner().unwrap(), [0.0, 0.375, 0.875, 1.0]);
    }
}
