//! A matrix game's solution, in words and as a picture.

use std::io::{self, Write};

use app::matrix::Solved;
use app::sheet::Markup;

use super::analysis;
use super::side::{LIST_ALL_UP_TO, Side, rounded};
use crate::context::Context;
use crate::plot::{BarChart, PlotFile};
use crate::text::{Style, TextTable, bar, in_full, sanitise};

const BAR_WIDTH: usize = 20;

pub fn describe(out: &mut dyn Write, answer: &Solved, style: Style) -> io::Result<()> {
    let Solved { solution, labels, .. } = answer;
    let shown = |number: f64, significant| match style.digits {
        Some(_) => style.figure(number, 0),
        None => rounded(number, significant),
    };
    if let Some(title) = &labels.title {
        writeln!(out, "{}\n", sanitise(title))?;
    }
    describe_reading(out, answer)?;
    let value = shown(solution.value, 12);
    match &solution.exact {
        Some(exact) if *exact != value => writeln!(out, "Value   {exact} ({value})")?,
        _ if solution.tight => writeln!(out, "Value   {value}")?,
        _ => writeln!(out, "Value   not settled; the middle of the bounds is {value}")?,
    }
    let verdict = if solution.tight { "proven" } else { "proven, but NOT tight" };
    writeln!(
        out,
        "Bounds  {} to {} ({verdict})",
        in_full(solution.lower),
        in_full(solution.upper)
    )?;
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
            let mut cells = vec![String::new(), side.label(k)];
            cells.extend(side.fractions.map(|fractions| fractions[k].clone()));
            cells.extend([shown(probability, 9), bar(probability, BAR_WIDTH)]);
            table.row(cells);
        }
        write!(out, "\n{table}")?;
    }
    analysis::describe(out, answer)
}

/// One table: a row for each strategy of each player, and last one for the value.
pub fn write_bare(out: &mut dyn Write, answer: &Solved, style: Style) -> io::Result<()> {
    let solution = &answer.solution;
    let has_fractions = solution.exact.is_some() && style.has_fractions_beside();
    // A figure, which is its fraction or has that beside it, as the style says.
    let cells = |figure: f64, fraction: Option<&String>| match fraction {
        Some(fraction) if style.has_fractions_in_place() => vec![style.fraction(fraction)],
        Some(fraction) if has_fractions => {
            vec![style.small_figure(figure, 6), style.fraction(fraction)]
        }
        _ => vec![style.small_figure(figure, 6)],
    };
    let titled = |title: &str| {
        [title.to_owned(), Markup::exact_title(title)]
            .into_iter()
            .take(1 + usize::from(has_fractions))
    };
    let mut titles = Vec::from_iter(
        ["player", "strategy"].map(String::from).into_iter().chain(titled("probability")),
    );
    if solution.analysis.is_some() {
        titles.extend(
            titled("least").chain(titled("most")).chain(["payoff".into(), "dominated".into()]),
        );
    }
    let mut rows = Vec::new();
    for side in Side::both(answer) {
        for (k, &probability) in side.probabilities.iter().enumerate() {
            let mut row = vec![style.words(&side.name), style.words(&side.label(k))];
            row.extend(cells(probability, side.fractions.map(|fractions| &fractions[k])));
            if let Some(analysis) = &side.analysis {
                let end = |end: usize| {
                    cells(
                        analysis.ranges[k][end],
                        analysis.exact_ranges.map(|ranges| &ranges[k][end]),
                    )
                };
                row.extend([end(0), end(1)].concat());
                row.extend([
                    style.small_figure(analysis.payoffs[k], 6),
                    style.words(&side.dominance(&analysis.dominated[k])),
                ]);
            }
            rows.push(row);
        }
    }
    let mut value =
        [vec!["Value".into(), String::new()], cells(solution.value, solution.exact.as_ref())]
            .concat();
    value.resize(titles.len(), String::new());
    let words = [0, 1, if solution.analysis.is_some() { titles.len() - 1 } else { 0 }];
    style.write(out, &words, [titles].into_iter().chain(rows).chain([value]))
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
            chart.labels.push(side.label(k));
        }
        chart.series.push((side.name, heights));
    }
    context.plot(plot, &chart);
}
