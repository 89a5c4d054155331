//! An earlier report, read back to stand beside a new one.

use cardgame::{Deck, Method};
use serde::Deserialize;

use super::Report;
use crate::{Error, Result};

#[derive(Deserialize)]
pub(super) struct Baseline {
    #[serde(default = "usual_hidden")]
    pub(super) hidden: usize,
    pub(super) runs: Vec<Earlier>,
}

#[derive(Deserialize)]
pub(super) struct Earlier {
    /// As text, since a later release may have more methods.
    method: String,
    pub(super) n: usize,
    m: usize,
    pub(super) threads: usize,
    seconds: f64,
}

impl Earlier {
    pub(super) fn method(&self) -> Option<Method> {
        self.method.parse().ok()
    }
}

impl Baseline {
    pub(super) const MAX_BYTES: u64 = 20_000_000;

    pub(super) fn parse(text: &str) -> Result<Self> {
        let refused = |cause: &dyn std::fmt::Display| {
            let cause = base::words::printable(&cause.to_string(), 100);
            Error::bad_input(format!("this is no baseline ({cause}); give a benchmark's JSON"))
        };
        let baseline: Self = serde_json::from_str(text).map_err(|cause| refused(&cause))?;
        if baseline.runs.is_empty() {
            return Err(refused(&"it has no runs"));
        } else if baseline.runs.iter().any(|run| run.seconds <= 0.0) {
            return Err(refused(&"a run took no time"));
        }
        Ok(baseline)
    }

    /// Gives each run the time of the same work in the baseline.
    pub(super) fn set_beside(&self, report: &mut Report) {
        for run in report.runs.iter_mut().filter(|_| report.hidden == self.hidden) {
            let work = (Some(run.method), run.n, run.m, run.threads);
            let same =
                self.runs.iter().find(|old| (old.method(), old.n, old.m, old.threads) == work);
            run.baseline_seconds = same.map(|old| old.seconds);
            run.baseline_speed_up = same.map(|old| old.seconds / run.seconds);
        }
    }
}

pub(super) fn usual_hidden() -> usize {
    Deck::default().hidden()
}
