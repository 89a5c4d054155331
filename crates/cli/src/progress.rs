//! How long work shows its progress: as a bar on a terminal, and otherwise as a line now and then.

use std::io::{self, IsTerminal, Write};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Instant;

use base::{Monitor, Progress};
use indicatif::{ProgressFinish, ProgressStyle};

/// The milliseconds before the bar appears, and between its updates. Shorter work shows none.
const BAR_MILLISECONDS: (u64, u64) = (400, 50);
/// The same for the lines.
const LINE_MILLISECONDS: (u64, u64) = (10_000, 10_000);
const STEPS: u64 = 1000;
const TEMPLATE: &str = "{prefix} {bar:24.cyan/dim} {percent:>3}% {elapsed} {wide_msg}";

/// Shows progress on stderr, once work has proved long. It never cancels.
pub struct ProgressBar {
    on_terminal: bool,
    started: Instant,
    /// The number of the last interval in which progress was shown.
    shown: AtomicU64,
    bar: OnceLock<indicatif::ProgressBar>,
}

impl ProgressBar {
    pub fn new() -> Self {
        let on_terminal = io::stderr().is_terminal();
        Self {
            on_terminal,
            started: Instant::now(),
            shown: AtomicU64::new(0),
            bar: OnceLock::new(),
        }
    }

    /// Runs `write` with the bar out of its way.
    pub fn aside(&self, write: &dyn Fn()) {
        self.bar.get().map_or_else(write, |bar| bar.suspend(write));
    }

    fn appear(&self) -> indicatif::ProgressBar {
        let style = ProgressStyle::with_template(TEMPLATE).expect("the template is valid");
        indicatif::ProgressBar::new(STEPS)
            .with_style(style.progress_chars("━╸─"))
            .with_elapsed(self.started.elapsed())
            .with_finish(ProgressFinish::AndClear)
    }

    fn show(&self, progress: Progress) {
        let bounds = progress
            .bounds
            .map(|(lower, upper)| format!("{lower:.6} to {upper:.6} (gap {:.1e})", upper - lower));
        if self.on_terminal {
            let bar = self.bar.get_or_init(|| self.appear());
            bar.set_prefix(progress.stage);
            bar.set_position((progress.fraction * STEPS as f64) as u64);
            bar.set_message(bounds.unwrap_or_default());
        } else {
            let share = || format!("{}, {:.0}% done", progress.stage, 100.0 * progress.fraction);
            // A lost line is no reason to lose the result.
            let _ = writeln!(
                io::stderr(),
                "{} s: {}",
                self.started.elapsed().as_secs(),
                bounds.unwrap_or_else(share)
            );
        }
    }
}

impl Monitor for ProgressBar {
    fn proceed(&self, progress: Progress) -> bool {
        let (first, between) = if self.on_terminal { BAR_MILLISECONDS } else { LINE_MILLISECONDS };
        let now = self.started.elapsed().as_millis() as u64;
        let interval = if now < first { 0 } else { now / between };
        if self.shown.load(Relaxed) < interval && self.shown.fetch_max(interval, Relaxed) < interval
        {
            self.show(progress);
        }
        true
    }
}
