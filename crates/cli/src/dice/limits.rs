//! What `dice solve` and `dice match` share: their limits, and how a long solve is watched.

use std::io::{self, IsTerminal};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Instant;

use app::Request;
use base::Progress;
use clap::Args;
use dice::equilibrium::{Options, Stopped};

use crate::context::Context;
use crate::failure::Failure;
use crate::signals;

/// Without a terminal, the bounds are written to stderr this many seconds apart.
const LOG_SECONDS: u64 = 10;

#[derive(Args)]
#[group(id = "limits")]
pub struct LimitArguments {
    /// Stop after this long
    #[arg(long, value_name = "SECONDS")]
    time_limit: Option<f64>,

    /// Stop before using more than this [default: 60% of what is available]
    #[arg(long, value_name = "GIB")]
    memory_limit: Option<f64>,
}

impl LimitArguments {
    pub fn options(&self) -> Options {
        let mut options = Options::default();
        (options.time_limit, options.memory_limit) = (self.time_limit, self.memory_limit);
        options
    }
}

/// Runs a solve that a signal ends in good order.
pub fn watched<R: Request>(context: &Context, request: R) -> Result<R::Answer, Failure> {
    let stop = signals::stop_flag()?;
    let (started, logged) = (Instant::now(), AtomicU64::new(0));
    let log = !io::stderr().is_terminal();
    let monitor = |progress: Progress| {
        let period = started.elapsed().as_secs() / LOG_SECONDS;
        if let Some((lower, upper)) = progress.bounds
            && log
            && logged.fetch_max(period, Relaxed) < period
        {
            let (seconds, gap) = (period * LOG_SECONDS, upper - lower);
            context.note(format_args!("{seconds} s: {lower:.6} to {upper:.6} (gap {gap:.1e})"));
        }
        !stop.load(Relaxed)
    };
    Ok(context.ask_while(request, &monitor)?)
}

/// How a solve ended, as a sentence.
pub fn ending(stopped: Stopped, iterations: u64, seconds: f64) -> String {
    let why = match stopped {
        Stopped::Target => "it met its target",
        Stopped::Time => "the time ran out",
        Stopped::Memory => "it met the memory limit",
        _ => "it was interrupted",
    };
    format!("Stopped after {iterations} iterations and {seconds:.2} s: {why}.")
}

/// The bounds as percentages, rounded so that what is printed is still proved.
pub fn outwards(lower: f64, upper: f64) -> [String; 2] {
    [(lower * 1e7).floor(), (upper * 1e7).ceil()].map(|bound| format!("{:.5}%", bound / 1e5))
}
