//! What `dice solve` and `dice match` share: their limits, and how a long solve is watched.

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::atomic::Ordering::Relaxed;

use app::Request;
use clap::Args;
use dice::equilibrium::{Options, Stopped};

use crate::context::Context;
use crate::failure::Failure;
use crate::signals;
use crate::text::sanitise;

#[derive(Args)]
#[group(id = "limits")]
pub struct LimitArguments {
    /// Stop after this long [default: 60, or with --target no limit]
    #[arg(long, value_name = "SECONDS")]
    time_limit: Option<f64>,

    /// Stop before using more than this [default: 60% of what is available]
    #[arg(long, value_name = "GIB")]
    memory_limit: Option<f64>,
}

impl LimitArguments {
    pub fn options(&self, target: Option<f64>) -> Options {
        let mut options = Options::default();
        (options.target, options.time_limit, options.memory_limit) =
            (target, self.time_limit, self.memory_limit);
        options
    }
}

/// What `--resume` names. With no value of its own, it is what `--out` names.
pub fn resumed(
    resume: Option<Option<PathBuf>>,
    out: &Option<PathBuf>,
) -> Result<Option<PathBuf>, Failure> {
    let missing = || Failure::bad_input("give --resume the name of the solve to go on from");
    resume.map(|path| path.or_else(|| out.clone()).ok_or_else(missing)).transpose()
}

/// Runs a solve that a signal ends in good order.
pub fn watched<R: Request>(context: &Context, request: R) -> Result<R::Answer, Failure> {
    let stop = signals::stop_flag()?;
    Ok(context.ask_while(request, &|_| !stop.load(Relaxed))?)
}

/// Says how a solve ended, and where its strategy is. `place` is what `--out` takes.
pub fn write_ending(
    out: &mut dyn Write,
    (stopped, iterations, seconds): (Stopped, u64, f64),
    file: Option<&str>,
    place: &str,
) -> io::Result<()> {
    let why = match stopped {
        Stopped::Target => "it met its target",
        Stopped::Time => "the time ran out",
        Stopped::Memory => "it met the memory limit",
        _ => "it was interrupted",
    };
    writeln!(out, "Stopped after {iterations} iterations and {seconds:.2} s: {why}.")?;
    write_place(out, file, place)?;
    if file.is_some() && stopped != Stopped::Target {
        writeln!(out, "To go on with the solve, give that name to --resume.")?;
    }
    Ok(())
}

pub fn write_place(out: &mut dyn Write, file: Option<&str>, place: &str) -> io::Result<()> {
    match file {
        Some(file) => writeln!(out, "The strategy is in {}.", sanitise(file)),
        None => writeln!(out, "To keep the strategy, add --out {place}."),
    }
}

/// The bounds as percentages, rounded so that what is printed is still proved.
pub fn outwards(lower: f64, upper: f64) -> [String; 2] {
    [(lower * 1e7).floor(), (upper * 1e7).ceil()].map(|bound| format!("{:.5}%", bound / 1e5))
}
