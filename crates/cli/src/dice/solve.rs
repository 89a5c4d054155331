//! `bluff dice solve` and `bluff dice verify`.

use std::io::{self, Write};
use std::path::PathBuf;

use app::dice::{AtTable, Solve, Stored, Verified, Verify};
use clap::Args;

use dice::equilibrium::{BoundsSample, Certificate};

use super::arguments::TableArguments;
use super::limits::{LimitArguments, outwards, resumed, watched, write_ending};
use super::matches::write_values;
use crate::context::Context;
use crate::failure::Failure;
use crate::plot::{LineChart, PlotFile, Series, Stroke};
use crate::text::describe;

#[derive(Args)]
pub struct SolveArguments {
    /// Stop at this exploitability [default: 1e-3, or with a time limit the lowest, 1e-6]
    #[arg(long, value_name = "E")]
    target: Option<f64>,

    #[command(flatten)]
    limits: LimitArguments,

    /// Write the strategy to FILE and the solver's state to FILE.state, as it goes and at the end [default: the cache]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,

    /// Replace the file of --out, if there is one
    #[arg(long)]
    force: bool,

    /// Go on from FILE and FILE.state, and write there again unless --out is given [default: the file of --out]
    #[arg(long, value_name = "FILE")]
    resume: Option<Option<PathBuf>>,

    /// Fix what the seats may do at the histories in this TOML file, and solve the rest
    #[arg(long, value_name = "FILE", conflicts_with = "resume")]
    lock: Option<PathBuf>,

    /// Draw the bounds against time
    #[arg(long, value_name = "FILE.svg|png")]
    plot: Option<PlotFile>,

    #[command(flatten)]
    table: Option<TableArguments>,
}

impl SolveArguments {
    pub fn run(self, context: &Context) -> Result<(), Failure> {
        let kept = watched(
            context,
            Solve {
                table: self.table.map(Into::into),
                options: self.limits.options(self.target),
                resume: resumed(self.resume, &self.out)?,
                out: self.out,
                force: self.force,
                lock: self.lock,
            },
        )?;
        let solution = &kept.answer;
        let title =
            describe(solution.strategy.game()) + if solution.locked { ", locked" } else { "" };
        if let Some(file) = &self.plot {
            context.plot(file, &chart(&title, &solution.history));
        }
        context.emit(&kept, |out| {
            writeln!(out, "Table  {title}\n")?;
            if solution.locked {
                write_locked(out, solution.certificate)?;
            }
            write_bounds(out, solution.unlocked.unwrap_or(solution.certificate))?;
            let ending = (solution.stopped, solution.iterations, solution.seconds);
            write_ending(out, ending, kept.file.as_deref(), "FILE")
        })
    }
}

#[derive(Args)]
pub struct VerifyArguments {
    /// A strategy that `dice solve --out` wrote, or the folder of `dice match --out`
    file: PathBuf,
}

impl VerifyArguments {
    pub fn run(self, context: &Context) -> Result<(), Failure> {
        let AtTable { game, answer, .. } = context.ask(Verify(Stored::File(self.file)))?;
        context.emit(&answer, |out| {
            writeln!(out, "Table  {}\n", describe(&game))?;
            match &answer {
                Verified::Round(bounds) => write_bounds(out, *bounds),
                Verified::Match(values) => write_values(out, values),
            }
        })
    }
}

fn write_locked(out: &mut dyn Write, bounds: Certificate) -> io::Result<()> {
    let [lower, upper] = outwards(bounds.lower, bounds.upper);
    writeln!(
        out,
        "In the locked game, where both seats keep to the locks, the opener wins {lower} to {upper}."
    )?;
    writeln!(out, "Exploitability in the locked game: {:.2e}\n", bounds.exploitability)?;
    writeln!(out, "Against an opponent who ignores the locks:")
}

pub fn write_bounds(out: &mut dyn Write, bounds: Certificate) -> io::Result<()> {
    let [lower, upper] = outwards(bounds.lower, bounds.upper);
    writeln!(out, "The opener's strategy wins at least {lower}, whoever it meets.")?;
    writeln!(out, "The second seat's strategy holds any opener to {upper}.")?;
    writeln!(out, "Exploitability: {:.2e}", bounds.exploitability)
}

fn chart<'a>(title: &'a str, history: &[BoundsSample]) -> LineChart<'a> {
    // The first bounds are so wide that they would flatten the rest.
    let last = history.last().map_or(0.0, |mark| mark.upper - mark.lower);
    let shown =
        || history.iter().filter(|mark| mark.upper - mark.lower <= (100.0 * last).max(0.05));
    let series = |name: &str, bound: fn(&BoundsSample) -> f64| Series {
        spreads: Vec::new(),
        name: name.into(),
        stroke: Stroke::Colour,
        points: shown().map(|mark| (mark.seconds, bound(mark))).collect(),
    };
    LineChart {
        title,
        x_label: "seconds",
        y_label: "the opener's win probability",
        log_x: true,
        log_y: false,
        series: vec![series("upper bound", |m| m.upper), series("lower bound", |m| m.lower)],
    }
}
