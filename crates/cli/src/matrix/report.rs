//! A matrix game's solution, in words and as a picture.

use std::io::{self, Write};

use app::matrix::Solved;
use zerosum::Labels;

use crate::context::Context;
use crate::plot::{BarChart, PlotFile};
use crate::text::{TextTable, bar, sanitise};

/// A player with more strategies than this has only the played ones listed.
const LIST_ALL_UP_TO: usize = 20;
const BAR_WIDTH: usize = 20;

/// One player's part of the answer.
struct Side<'a> {
    name: String,
    probabilities: &'a [f64],
    fractions: Option<&'a [String]>,
    label: fn(&Labels, usize) -> String,
}

impl<'a> Side<'a> {
    fn both(answer: &'a Solved) -> [Self; 2] {
        let Solved { solution, labels, .. } = answer;
        let name = |seat: usize, role: &str| match &labels.players {
            Some(players) if !players[seat].is_empty() => format!("{role} ({})", players[seat]),
            _ => role.to_owned(),
        };
        [
            Self {
                name: name(0, "Row player"),
                probabilities: &solution.row,
                fractions: solution.exact_row.as_deref(),
                label: Labels::row,
            },
            Self {
                name: name(1, "Column player"),
                probabilities: &solution.column,
                fractions: solution.exact_column.as_deref(),
                label: Labels::column,
            },
        ]
    }

    fn listed(&self) -> Vec<usize> {
        let count = self.probabilities.len();
        (0..count).filter(|&k| count <= LIST_ALL_UP_TO || self.probabilities[k] > 0.0).collect()
    }
}

pub fn describe(out: &mut dyn Write, answer: &Solved) -> io::Result<()> {
    let Solved { solution, labels, .. } = answer;
    if let Some(title) = &labels.title {
        writeln!(out, "{}\n", sanitise(title))?;
    }
    describe_reading(out, answer)?;
    let value = rounded(solution.value, 12);
    match &solution.exact {
        Some(exact) if *exact != value => writeln!(out, "Value   {exact} ({value})")?,
        _ if solution.tight => writeln!(out, "Value   {value}")?,
        _ => writeln!(out, "Value   not settled; the middle of the bounds is {value}")?,
    }
    let verdict = if solution.tight { "proven" } else { "proven, but NOT tight" };
    writeln!(out, "Bounds  {} to {} ({verdict})", full(solution.lower), full(solution.upper))?;
    writeln!(out, "Method  {}, in {} s", solution.method, rounded(solution.seconds, 2))?;

    for side in Side::both(answer) {
        let listed = side.listed();
        write!(out, "\n{}", sanitise(&side.name))?;
        if listed.len() < side.probabilities.len() {
            write!(out, ": plays {} of {} strategies", listed.len(), side.probabilities.len())?;
        }
        let mut table = TextTable::new([""; 0]).left(0..5);
        for k in listed {
            let probability = side.probabilities[k];
            let mut cells = vec![String::new(), (side.label)(labels, k)];
            cells.extend(side.fractions.map(|fractions| fractions[k].clone()));
            cells.extend([rounded(probability, 9), bar(probability, BAR_WIDTH)]);
            table.row(cells);
        }
        write!(out, "\n{table}")?;
    }
    Ok(())
}

/// What was taken for payoffs, for labels, and for neither, and a small table as it was read.
fn describe_reading(out: &mut dyn Write, answer: &Solved) -> io::Result<()> {
    let Solved { shape: (rows, columns), labels, .. } = answer;
    let labelled = match (&labels.rows, &labels.columns) {
        (Some(_), Some(_)) => "with row and column labels",
        (Some(_), None) => "with row labels, and no header",
        (None, Some(_)) => "with a header, and no row labels",
        (None, None) => "without labels",
    };
    writeln!(out, "Read    {rows} × {columns} payoffs, {labelled}")?;
    for part in labels.skipped.iter().take(LIST_ALL_UP_TO) {
        writeln!(out, "        skipped the {} \"{}\"", part.kind, sanitise(&part.text))?;
    }
    if let more @ 1.. = labels.skipped.len().saturating_sub(LIST_ALL_UP_TO) {
        writeln!(out, "        and {more} more, which --json lists")?;
    }
    let Some(payoffs) = &answer.payoffs else { return Ok(()) };
    let margin = || [String::new(), String::new()].into_iter();
    let mut table =
        TextTable::new(margin().chain((0..*columns).map(|j| labels.column(j)))).left(0..2);
    for (i, row) in payoffs.iter().enumerate() {
        let shown = |&payoff: &f64| rounded(payoff, if payoff.abs() < 1e5 { 7 } else { 17 });
        table.row([String::new(), labels.row(i)].into_iter().chain(row.iter().map(shown)));
    }
    writeln!(out, "\n{table}")
}

/// Draws the row player's strategies, and beside them the column player's.
pub fn draw(plot: &PlotFile, answer: &Solved, context: &Context) {
    let Solved { solution, labels, .. } = answer;
    let value = if solution.tight {
        rounded(solution.value, 6)
    } else {
        format!("between {} and {}", rounded(solution.lower, 6), rounded(solution.upper, 6))
    };
    let title = format!("{}: value {value}", labels.title.as_deref().unwrap_or("Best strategies"));
    let mut chart = BarChart {
        title: &title,
        x_label: "strategy",
        y_label: "probability",
        ..BarChart::default()
    };
    for side in Side::both(answer) {
        let mut heights = vec![f64::NAN; chart.labels.len()];
        for k in side.listed() {
            heights.push(side.probabilities[k]);
            chart.labels.push((side.label)(labels, k));
        }
        chart.series.push((side.name, heights));
    }
    context.plot(plot, &chart);
}

/// Every digit that tells the number from its neighbours.
fn full(number: f64) -> String {
    let is_moderate = number == 0.0 || (1e-5..1e15).contains(&number.abs());
    if is_moderate { format!("{number}") } else { format!("{number:e}") }
}

/// At most so many significant digits.
fn rounded(number: f64, digits: usize) -> String {
    let shorter = format!("{number:.*e}", digits - 1).parse().ok();
    full(shorter.filter(|shorter: &f64| shorter.is_finite()).unwrap_or(number))
}
