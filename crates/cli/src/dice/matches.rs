//! `bluff dice match`.

use std::io::{self, Write};
use std::path::PathBuf;

use app::dice::{Solve, SolveMatch};
use base::words::joined;
use clap::Args;
use dice::equilibrium::{MatchRound, MatchValues};

use super::arguments::TableArguments;
use super::limits::{LimitArguments, outwards, resumed, watched, write_ending};
use crate::context::Context;
use crate::failure::Failure;
use crate::plot::{HeatMap, PlotFile};
use crate::text::{TextTable, describe};

#[derive(Args)]
pub struct Arguments {
    /// Stop when the strategies are exploitable by at most this over the whole match [default: 0.002, or with a time limit the lowest, 1e-6]
    #[arg(long, value_name = "E")]
    target: Option<f64>,

    #[command(flatten)]
    limits: LimitArguments,

    /// Write each round's strategy and state into this folder, as it goes and at the end [default: the cache]
    #[arg(long, value_name = "FOLDER")]
    out: Option<PathBuf>,

    /// Replace the match in the folder of --out, if there is one
    #[arg(long)]
    force: bool,

    /// Go on from this folder, and write there again unless --out is given [default: the folder of --out]
    #[arg(long, value_name = "FOLDER")]
    resume: Option<Option<PathBuf>>,

    /// Draw the table of values
    #[arg(long, value_name = "FILE.svg|png")]
    plot: Option<PlotFile>,

    #[command(flatten)]
    table: Option<TableArguments>,
}

impl Arguments {
    pub fn run(self, context: &Context) -> Result<(), Failure> {
        let kept = watched(
            context,
            SolveMatch(Solve {
                table: self.table.map(Into::into),
                options: self.limits.options(self.target),
                resume: resumed(self.resume, &self.out)?,
                out: self.out,
                force: self.force,
                lock: None,
            }),
        )?;
        let solution = &kept.answer;
        let title = describe(solution.strategy.game());
        if let Some(file) = &self.plot {
            plot(file, &title, &solution.values.values, context);
        }
        context.emit(&kept, |out| {
            writeln!(out, "Table  {title}\n")?;
            write_values(out, &solution.values)?;
            let ending = (solution.stopped, solution.iterations, solution.seconds);
            write_ending(out, ending, kept.file.as_deref(), "FOLDER")
        })
    }
}

fn plot(file: &PlotFile, title: &str, values: &[Vec<Option<f64>>], context: &Context) {
    let names: Vec<String> = (1..values.len()).map(|dice| dice.to_string()).collect();
    context.plot(
        file,
        &HeatMap {
            title: &format!("The opener's chance of the match: {title}"),
            x_label: "the other's dice",
            y_label: "the opener's dice",
            rows: names.len(),
            columns: names.len(),
            names: (&names, &names),
            is_signed: false,
            value: &|row, column| values[row + 1][column + 1].unwrap_or(f64::NAN),
        },
    );
}

pub fn write_values(out: &mut dyn Write, values: &MatchValues) -> io::Result<()> {
    writeln!(
        out,
        "The opener's chance of winning the match. Rows: their dice. Columns: the other's.\n"
    )?;
    let dice = || 1..values.values.len();
    let mut table =
        TextTable::new([String::new()].into_iter().chain(dice().map(|b| b.to_string())));
    let cell = |MatchRound { onward, .. }: &MatchRound| {
        // The margin is rounded up, and covers the rounding of the value.
        let margin = (1e4 * (onward.upper - onward.lower) / 2.0 + 0.5).ceil() / 1e4;
        format!("{:.4} ±{margin:.4}", onward.value)
    };
    for a in dice() {
        let rounds = dice().map(|b| values.rounds.iter().find(|round| round.dice == [a, b]));
        table.row(
            [a.to_string()]
                .into_iter()
                .chain(rounds.map(|round| round.map(cell).unwrap_or_default())),
        );
    }
    let bounds = values.bounds;
    let [lower, upper] = outwards(bounds.lower, bounds.upper);
    writeln!(
        out,
        "{table}\nWhoever opens the first round wins the match with a chance of {lower} to {upper}."
    )?;
    writeln!(out, "Width: {:.2e}", bounds.upper - bounds.lower)?;
    let [first, second] = bounds.secured.map(|secured| outwards(secured, 1.0)[0].clone());
    writeln!(
        out,
        "Against anyone, the opener's strategies win at least {first}, and the other's {second}."
    )?;
    writeln!(out, "Their exploitability: {:.2e}", bounds.exploitability)?;
    let unsure = values.rounds.iter().filter(|round| !round.winning_is_better);
    match joined(unsure.map(|round| joined(round.dice, ",")), "; ") {
        none if none.is_empty() => Ok(()),
        rounds => writeln!(
            out,
            "The bounds hold, but do not yet show that it is better to win the round at {rounds}."
        ),
    }
}
