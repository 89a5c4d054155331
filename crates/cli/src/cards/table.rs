//! `cards table`.

use std::io::{self, Write};
use std::iter::once;

use app::sheet::Markup;
use cardgame::{Deck, Show, Table};
use clap::Args;

use super::{SolveArguments, words};
use crate::context::Context;
use crate::failure::Failure;
use crate::plot::{HeatMap, PlotFile};
use crate::text::TextTable;
use crate::text::{Format, Style, push_in_full};

const ROWS: &str = "n, the mover's cards";
const COLUMNS: &str = "m, the opponent's cards";

/// Enough to tell 53.885% from its neighbours.
const DECIMALS: usize = 5;

/// Small quantities that would need more decimals are written with exponents.
const MOST_DECIMALS: usize = 11;

/// A text column is padded to at most this width, so that one long fraction does not bloat the rest.
const MAX_WIDTH: usize = 60;

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    solve: SolveArguments,

    /// What to tabulate: value, edge (value less ½), bluff, believe, naive (the naive recursion), or gap (value less naive)
    #[arg(long, default_value_t, value_name = "QUANTITY")]
    show: Show,

    /// Start at A cards against B; one number is both [default: 0,0]
    #[arg(long, value_name = "A,B")]
    from: Option<String>,

    /// Print every Sth row and column [default: 1]
    #[arg(long, value_name = "S", value_parser = Deck::parse_count)]
    step: Option<usize>,

    #[command(flatten)]
    style: Style,

    /// Also draw the table as a heat map
    #[arg(long, value_name = "FILE.svg|png")]
    plot: Option<PlotFile>,
}

pub fn run(arguments: &Arguments, context: &Context) -> Result<(), Failure> {
    let Arguments { solve, show, from, step, style, plot } = arguments;
    let table = context.ask(app::cards::Tabulate {
        deck: solve.deck.deck(context)?,
        method: solve.method,
        show: *show,
        from: from.clone(),
        step: *step,
    })?;
    let title = title(&table);
    if let Some(plot) = plot {
        let ((rows, ns), (columns, ms)) = (axis(ROWS, &table.ns), axis(COLUMNS, &table.ms));
        context.plot(
            plot,
            &HeatMap {
                title: &title,
                x_label: &columns,
                y_label: &rows,
                rows: table.values.nrows(),
                columns: table.values.ncols(),
                names: (&ns, &ms),
                is_signed: matches!(table.show, Show::Gap | Show::Edge),
                value: &|n, m| table.values[[n, m]],
            },
        );
    }
    // With n cards, the figures that matter are of the order of 1/n.
    let least = [&table.ns, &table.ms].map(|cards| *cards.get(1).unwrap_or(&cards[0]));
    let decimals = DECIMALS.max(3 + least[0].min(least[1]).to_string().len());
    // A value has no more digits than this. The other quantities are small themselves, and so have more.
    let is_value = matches!(table.show, Show::Value | Show::Naive);
    let decimals = if is_value { decimals.min(f64::DIGITS as usize + 1) } else { decimals };
    let has_exponents = !is_value && decimals > MOST_DECIMALS;
    let cells = Cells { table: &table, style: *style, decimals, has_exponents };
    context.emit(&table, |out| {
        if style.is_bare() {
            return cells.write(out);
        }
        writeln!(out, "{title} (method: {})\nRows: {ROWS}. Columns: {COLUMNS}.\n", table.method)?;
        cells.write_text(out)?;
        writeln!(out)?;
        words::verdict(out, table.deck, table.value, table.method)
    })
}

/// An axis's label and ticks. Hands with too many digits for a tick are counted from the first.
fn axis(label: &str, cards: &[usize]) -> (String, Vec<String>) {
    const LONGEST: usize = 10_000_000;
    let first = if cards[0] > LONGEST { cards[0] } else { 0 };
    let tick = |cards: &usize| match cards - first {
        short @ 0..=LONGEST => short.to_string(),
        long => format!("{:.1e}", long as f64),
    };
    let label = if first > 0 { format!("{label}, less {first}") } else { label.to_owned() };
    (label, cards.iter().map(tick).collect())
}

fn title(table: &Table) -> String {
    let quantity = match table.show {
        Show::Bluff => "How often the mover bluffs",
        Show::Believe => "How often the opponent believes",
        Show::Edge => "The mover's win probability less ½",
        Show::Gap => "What the mover wins above the naive recursion's claim",
        _ => "The mover's win probability",
    };
    let play = if table.method.is_naive() || table.show == Show::Naive {
        "without bluffs"
    } else {
        "at equilibrium"
    };
    match table.deck.hidden() {
        1 => format!("{quantity}, {play}"),
        hidden => format!("{quantity}, {play}, with {hidden} hidden cards"),
    }
}

/// A table's cells, spelt one at a time, since there may be millions.
struct Cells<'a> {
    table: &'a Table,
    style: Style,
    decimals: usize,
    has_exponents: bool,
}

impl Cells<'_> {
    /// The titles, and then each row.
    fn rows(&self) -> impl Iterator<Item = impl Iterator<Item = String>> {
        let Table { ns, ms, exact, .. } = self.table;
        let corner = match self.style.format {
            Format::Text | Format::Csv => r"n\m",
            Format::Markdown => r"n \\ m",
            Format::Latex => r"$n \backslash m$",
        };
        once(None).chain((0..ns.len()).map(Some)).map(move |row| {
            let cell = move |j: usize| row.map_or_else(|| ms[j].to_string(), |i| self.cell(i, j));
            let fractions = exact.iter().flat_map(move |exact| {
                (0..ms.len()).map(move |j| match row {
                    Some(i) => self.style.fraction(&exact[[i, j]]),
                    None => Markup::exact_title(&ms[j].to_string()),
                })
            });
            once(row.map_or(corner.to_owned(), |i| ns[i].to_string()))
                .chain((0..ms.len()).map(cell))
                .chain(fractions.filter(|_| self.style.has_fractions_beside()))
        })
    }

    fn cell(&self, i: usize, j: usize) -> String {
        match &self.table.exact {
            Some(exact) if self.style.has_fractions_in_place() => {
                self.style.fraction(&exact[[i, j]])
            }
            _ if self.has_exponents => self.style.scientific(self.table.values[[i, j]], 4),
            _ => self.style.figure(self.table.values[[i, j]], self.decimals),
        }
    }

    fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let Table { ns, values, exact, .. } = self.table;
        if (self.style.format, self.style.digits, exact) != (Format::Csv, None, &None) {
            return self.style.write(out, &[], self.rows());
        }
        // Millions of plain numbers need no quoting, and no string of their own.
        self.style.write(out, &[], self.rows().take(1))?;
        let mut line = String::new();
        for (n, row) in ns.iter().zip(values.rows()) {
            line.clear();
            for &value in row {
                line.push(',');
                push_in_full(&mut line, value);
            }
            writeln!(out, "{n}{line}")?;
        }
        Ok(())
    }

    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        let Table { ns, ms, values, exact, .. } = self.table;
        let width = |j: usize| {
            // Among decimals only a minus sign makes a difference, so the least is the longest.
            let (rows, length) = (0..ns.len(), |i| self.cell(i, j).len());
            let longest = match exact {
                None if !self.has_exponents => {
                    rows.min_by(|&a, &b| values[[a, j]].total_cmp(&values[[b, j]])).map(length)
                }
                _ => rows.map(length).max(),
            };
            longest.unwrap_or(0).clamp(ms[j].to_string().len(), MAX_WIDTH)
        };
        let labels = ns.last().map_or(0, |n| n.to_string().len()).max(r"n\m".len());
        let widths: Vec<usize> = once(labels).chain((0..ms.len()).map(width)).collect();
        self.rows().try_for_each(|row| writeln!(out, "{}", TextTable::line(row, &widths, &[])))
    }
}
