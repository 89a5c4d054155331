//! The progress bar.

use std::io::{self, IsTerminal};
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use base::{Monitor, Progress};
use indicatif::{ProgressFinish, ProgressStyle};

/// Work that ends sooner than this shows no bar, which would only flicker.
const PATIENCE: Duration = Duration::from_millis(400);
const STEPS: u64 = 1000;
const TEMPLATE: &str = "{prefix} {bar:24.cyan/dim} {percent:>3}% {elapsed} {wide_msg}";

/// A bar on stderr that appears once work has proved long, on a terminal only. It never cancels.
pub struct ProgressBar {
    on_terminal: bool,
    started: Instant,
    bar: OnceLock<indicatif::ProgressBar>,
}

impl ProgressBar {
    pub fn new() -> Self {
        let on_terminal = io::stderr().is_terminal();
        Self { on_terminal, started: Instant::now(), bar: OnceLock::new() }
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
}

impl Monitor for ProgressBar {
    fn proceed(&self, progress: Progress) -> bool {
        if self.on_terminal && self.started.elapsed() >= PATIENCE {
            let bar = self.bar.get_or_init(|| self.appear());
            bar.set_prefix(progress.stage);
            bar.set_position((progress.fraction * STEPS as f64) as u64);
            bar.set_message(progress.bounds.map_or_else(String::new, |(lower, upper)| {
                format!("{lower:.6} to {upper:.6} (gap {:.1e})", upper - lower)
            }));
        }
        true
    }
}
