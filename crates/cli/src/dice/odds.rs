//! `bluff dice odds`.

use std::io::{self, Write};
use std::ops::Range;

use app::dice::AtTable;
use clap::{Args, ValueEnum};
use dice::{FaceOdds, Odds};

use super::arguments::{self, BidsArguments, HandArguments, TableArguments};
use super::words::echo;
use crate::context::Context;
use crate::failure::Failure;
use crate::plot::{BarChart, HeatMap, PlotFile};
use crate::text::{TextTable, bar, percent};

/// A list with more rows than this leaves out the ends, where all is certain.
const FULL_ROWS: usize = 16;
/// What counts as certain there.
const NEGLIGIBLE: f64 = 5e-4;
/// A longer fraction tells a reader nothing. `--json` has it.
const LONGEST_FRACTION: usize = 41;
const BAR_WIDTH: usize = 30;

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    mine: HandArguments,

    #[command(flatten)]
    round: BidsArguments,

    /// My seat, the opener's being 1 [default: the seat whose turn it is]
    #[arg(long, value_parser = arguments::seat)]
    seat: Option<usize>,

    /// Draw the odds
    #[arg(long, value_name = "FILE.svg|png")]
    plot: Option<PlotFile>,

    /// What --plot draws [default: grid with a hand, bars without]
    #[arg(long, requires = "plot")]
    show: Option<Picture>,

    #[command(flatten)]
    table: TableArguments,
}

#[derive(Clone, Copy, ValueEnum)]
enum Picture {
    /// The chance of every count on every face
    Grid,
    /// The pmf and cdf of the unknown dice
    Bars,
}

impl Arguments {
    pub fn run(self, context: &Context) -> Result<(), Failure> {
        let (table, mine, bids) = (self.table.into(), self.mine.into(), self.round.text());
        let AtTable { game, seat, answer: odds } =
            context.ask(app::dice::Odds { table, mine, bids, seat: self.seat })?;
        match (&self.plot, self.show, &odds.hand) {
            (None, ..) => {}
            (Some(file), Some(Picture::Grid), _) | (Some(file), None, Some(_)) => {
                plot_grid(file, &odds, context);
            }
            (Some(file), ..) => plot_bars(file, &odds, context),
        }
        context.emit(&odds, |out| {
            echo(out, &game, odds.hand.as_ref().map(|hand| (seat, hand)), &odds.bids)?;
            write_figures(out, &odds)?;
            write_bars(out, &odds)?;
            write_grid(out, &odds)
        })
    }
}

fn write_figures(out: &mut dyn Write, odds: &Odds) -> io::Result<()> {
    let mut table = TextTable::new([""; 0]).left([0, 1, 2]);
    let bid = odds.bids.last().map(|bid| bid.to_string()).unwrap_or_default();
    let mut any = false;
    for (what, chance, exact) in [
        (format!("{bid} is true"), odds.probability, &odds.exact),
        (format!("{bid} is exactly right (calza)"), odds.calza, &odds.calza_exact),
        ("Being dealt this hand".to_owned(), odds.hand_probability, &odds.hand_exact),
    ] {
        if let Some(chance) = chance {
            table.row([what, decimal(chance), short(exact.as_ref())]);
            any = true;
        }
    }
    if any { writeln!(out, "{table}") } else { Ok(()) }
}

fn write_bars(out: &mut dyn Write, odds: &Odds) -> io::Result<()> {
    let held = odds.held.map(|held| format!("; I hold {held}")).unwrap_or_default();
    writeln!(out, "{}{held}", bars_title(odds))?;
    let tallest = odds.pmf.iter().copied().fold(0.0, f64::max);
    let mut table = TextTable::new(["match", "exactly", "at most", "", ""]).left([3, 4]);
    for k in bar_rows(odds) {
        let exact = short(odds.pmf_exact.as_ref().map(|fractions| &fractions[k]));
        let (pmf, cdf) = (format!("{:.7}", odds.pmf[k]), format!("{:.7}", odds.cdf[k]));
        table.row([k.to_string(), pmf, cdf, bar(odds.pmf[k] / tallest, BAR_WIDTH), exact]);
    }
    writeln!(out, "{table}")
}

fn write_grid(out: &mut dyn Write, odds: &Odds) -> io::Result<()> {
    writeln!(out, "{}", grid_title(odds))?;
    let row = |title: String, cell: &dyn Fn(&FaceOdds) -> String| {
        [title].into_iter().chain(odds.grid.iter().map(cell)).collect::<Vec<_>>()
    };
    let mut table = TextTable::new(row("count".into(), &face_name));
    if odds.hand.is_some() {
        table.row(row("I hold".into(), &|face| face.held.to_string()));
    }
    for count in grid_rows(odds) {
        table.row(row(count.to_string(), &|face| percent(face.at_least[count])));
    }
    write!(out, "{table}")
}

fn plot_bars(file: &PlotFile, odds: &Odds, context: &Context) {
    let rows = bar_rows(odds);
    context.plot(
        file,
        &BarChart {
            title: &bars_title(odds),
            x_label: "matching dice",
            y_label: "probability",
            labels: rows.clone().map(|k| k.to_string()).collect(),
            series: vec![
                ("exactly".into(), odds.pmf[rows.clone()].to_vec()),
                ("at most".into(), odds.cdf[rows].to_vec()),
            ],
        },
    );
}

fn plot_grid(file: &PlotFile, odds: &Odds, context: &Context) {
    let rows = grid_rows(odds);
    let counts: Vec<String> = rows.clone().map(|count| count.to_string()).collect();
    let faces: Vec<String> = odds.grid.iter().map(face_name).collect();
    context.plot(
        file,
        &HeatMap {
            is_signed: false,
            title: &grid_title(odds),
            x_label: "face",
            y_label: "count",
            rows: counts.len(),
            columns: faces.len(),
            names: (&counts, &faces),
            value: &|row, column| odds.grid[column].at_least[rows.start + row],
        },
    );
}

fn bars_title(odds: &Odds) -> String {
    let face = odds.bids.last().map_or("an ordinary face".into(), |bid| format!("{}s", bid.face()));
    let wild = odds.wild.map_or("nothing wild".into(), |wild| format!("{wild}s wild"));
    format!("Of {} unknown dice, those that match {face} ({wild})", odds.unknown)
}

fn grid_title(odds: &Odds) -> String {
    let view = odds.hand.as_ref().map_or("blind".into(), |hand| format!("holding {hand}"));
    format!("The chance that each bid is true, {view}")
}

fn face_name(face: &FaceOdds) -> String {
    format!("x{}{}", face.face, if face.zhai { "z" } else { "" })
}

fn bar_rows(odds: &Odds) -> Range<usize> {
    trimmed(0..odds.pmf.len(), |k| odds.pmf[k] >= NEGLIGIBLE)
}

fn grid_rows(odds: &Odds) -> Range<usize> {
    let open = |chance: f64| (NEGLIGIBLE..1.0 - NEGLIGIBLE).contains(&chance);
    let counts = 1..odds.grid[0].at_least.len();
    trimmed(counts, |count| odds.grid.iter().any(|face| open(face.at_least[count])))
}

fn trimmed(rows: Range<usize>, matters: impl Fn(usize) -> bool) -> Range<usize> {
    let mut mattering = rows.clone().filter(|&row| matters(row));
    match (mattering.next(), mattering.next_back()) {
        (Some(first), Some(last)) if rows.len() > FULL_ROWS => first..last + 1,
        _ => rows,
    }
}

fn decimal(chance: f64) -> String {
    if chance > 0.0 && chance < 1e-5 { format!("{chance:.4e}") } else { format!("{chance:.7}") }
}

fn short(fraction: Option<&String>) -> String {
    fraction.filter(|fraction| fraction.len() <= LONGEST_FRACTION).cloned().unwrap_or_default()
}
