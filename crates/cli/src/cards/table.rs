//! `cards table`.

use cardgame::{Show, Table};
use clap::Args;

use super::formats::{Cells, Format};
use super::{SolveArguments, words};
use crate::context::Context;
use crate::failure::Failure;
use crate::plot::{HeatMap, PlotFile};

const ROWS: &str = "n, the mover's cards";
const COLUMNS: &str = "m, the opponent's cards";

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    solve: SolveArguments,

    /// What to tabulate: value, bluff, believe, or gap (the value less the naive recursion's)
    #[arg(long, default_value_t, value_name = "QUANTITY")]
    show: Show,

    /// How to print the table; --json takes its place
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: Format,

    /// Decimals to print, also in place of fractions [default: 5; in CSV, all]
    #[arg(long, value_name = "D", value_parser = clap::value_parser!(u8).range(0..=17))]
    digits: Option<u8>,

    /// Also draw the table as a heat map
    #[arg(long, value_name = "FILE.svg|png")]
    plot: Option<PlotFile>,
}

pub fn run(arguments: &Arguments, context: &Context) -> Result<(), Failure> {
    let Arguments { solve, show, format, digits, plot } = arguments;
    let table = context.ask(app::cards::Table {
        deck: solve.deck.deck()?,
        method: solve.method,
        show: *show,
    })?;
    let title = title(&table);
    if let Some(plot) = plot {
        plot.save(&HeatMap {
            title: &title,
            x_label: COLUMNS,
            y_label: ROWS,
            rows: table.values.nrows(),
            columns: table.values.ncols(),
            names: (&[], &[]),
            value: &|n, m| table.values[[n, m]],
        })?;
    }
    let cells = Cells::new(&table, *format, digits.map(usize::from));
    context.emit(&table, |out| {
        if *format != Format::Text {
            return cells.write(out);
        }
        writeln!(out, "{title} (method: {})\nRows: {ROWS}. Columns: {COLUMNS}.\n", table.method)?;
        cells.write(out)?;
        writeln!(out)?;
        words::verdict(out, table.deck, table.value, table.method)
    })
}

fn title(table: &Table) -> String {
    let quantity = match table.show {
        Show::Bluff => "How often the mover bluffs",
        Show::Believe => "How often the opponent believes",
        Show::Gap => "What the mover wins above the naive recursion's claim",
        _ => "The mover's win probability",
    };
    let play = if table.method.is_naive() { "without bluffs" } else { "at equilibrium" };
    match table.deck.hidden() {
        1 => format!("{quantity}, {play}"),
        hidden => format!("{quantity}, {play}, with {hidden} hidden cards"),
    }
}
