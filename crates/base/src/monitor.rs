//! The hook through which long work reports its progress and is cancelled.

use serde::Serialize;

/// How far a long computation has come.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Progress {
    /// What is being done, in a few words.
    pub stage: &'static str,
    /// The share of this stage that is finished, from 0 to 1. It may be an estimate.
    pub fraction: f64,
    /// The lower and upper bound on the value so far, where the method has them.
    pub bounds: Option<(f64, f64)>,
}

impl Progress {
    /// A report without bounds.
    pub fn new(stage: &'static str, fraction: f64) -> Self {
        Self { stage, fraction: fraction.clamp(0.0, 1.0), bounds: None }
    }

    /// The same report, with the bounds reached so far.
    #[must_use]
    pub fn with_bounds(self, lower: f64, upper: f64) -> Self {
        Self { bounds: Some((lower, upper)), ..self }
    }
}

/// Watches long work, and may stop it. Any `Fn(Progress) -> bool` is one.
///
/// Solvers call it several times a second or more, from any thread, so it should be cheap.
pub trait Monitor: Sync {
    /// Takes a report, and returns whether the work should go on.
    fn proceed(&self, progress: Progress) -> bool;
}

impl<F: Fn(Progress) -> bool + Sync> Monitor for F {
    fn proceed(&self, progress: Progress) -> bool {
        self(progress)
    }
}

/// The monitor that shows nothing and never cancels.
#[derive(Clone, Copy, Debug, Default)]
pub struct Silent;

impl Monitor for Silent {
    fn proceed(&self, _: Progress) -> bool {
        true
    }
}
