//! Rows and columns that are no strategies: summaries, and whatever a chart has beside its entrants.
//!
//! A summary shows two signs: numbers that are the others' totals, means, minima or maxima, and a
//! label that says so. With both it is skipped, and with one the user is asked.

use ndarray::{ArrayView1, ArrayView2};

use super::cell::is_among;
use super::chart::Chart;
use super::grid::At;
use super::{Labels, Problem, SkippedKind, excerpt};

const STATISTICS: &str = "total totals sum mean average avg overall min max minimum maximum minima \
    maxima maximin minimax";
const CHINESE_STATISTICS: [&str; 5] = ["最小", "最大", "平均", "合计", "总计"];

/// A line of `n` numbers out of `d` different ones agrees by chance about once in `d^n` tables.
/// From these odds on, chance is ruled out.
const ODDS: f64 = 1000.0;

/// A summary without its label stands within this many lines of the end.
const MARGIN: usize = 8;

#[derive(Clone, Copy, PartialEq)]
enum Verdict {
    Strategy,
    Doubtful,
    Skipped,
}

/// The rows and the columns that are strategies, and any question about the others, with the cell
/// that it points at. What is skipped leaves the labels.
///
/// `choice` settles the doubtful lines. Only if there are none does `Some(false)` keep the others,
/// so that the answer to one question does not undo what was never in doubt.
pub(super) fn strategies(
    payoffs: ArrayView2<f64>,
    chart: &Chart,
    labels: &mut Labels,
    choice: Option<bool>,
) -> ([Vec<usize>; 2], Option<(At, Problem)>) {
    let mut names = [labels.rows.take(), labels.columns.take()];
    let verdicts = [0, 1].map(|axis| Edge::new(payoffs, chart, &names, axis).verdicts());
    let has_doubt = verdicts.concat().contains(&Verdict::Doubtful);
    let (mut kept, mut question) = ([Vec::new(), Vec::new()], None);
    let sides = [("row", SkippedKind::SummaryRow), ("column", SkippedKind::SummaryColumn)];
    for (axis, (side, kind)) in sides.into_iter().enumerate() {
        let all = names[axis].as_mut().map(std::mem::take).unwrap_or_default();
        for (k, &verdict) in verdicts[axis].iter().enumerate() {
            let name = all.get(k).map_or("", String::as_str);
            let is_kept = choice == Some(false) && (verdict == Verdict::Doubtful || !has_doubt);
            if verdict == Verdict::Strategy || is_kept {
                kept[axis].push(k);
                names[axis].iter_mut().for_each(|names| names.push(name.to_owned()));
                continue;
            } else if verdict == Verdict::Doubtful && choice.is_none() && question.is_none() {
                let problem = Problem::AmbiguousSummary { side, text: excerpt(name) };
                question = Some(([[k, 0], [0, k]][axis], problem));
            }
            labels.skip(kind, name);
        }
    }
    [labels.rows, labels.columns] = names;
    (kept, question)
}

/// Whether the label is a statistic's, like `Total` or `Row min`.
pub(super) fn names_summary(label: &str) -> bool {
    let is_statistic = |word: &str| {
        is_among(STATISTICS, word) || CHINESE_STATISTICS.iter().any(|part| word.contains(part))
    };
    let words = label.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let mut words = words.filter(|word| !is_among("row col column grand", word)).peekable();
    words.peek().is_some() && words.all(is_statistic)
}

/// The columns of `lines`, which may be the table's rows.
struct Edge<'a> {
    lines: ArrayView2<'a, f64>,
    /// The labels of those columns, and of the rows across them. Either may be missing.
    names: [&'a [String]; 2],
    /// Each entrant's column and row.
    entrants: Vec<At>,
    /// What a win is worth, if these are the columns of a chart of win rates.
    win: Option<f64>,
}

impl<'a> Edge<'a> {
    fn new(
        payoffs: ArrayView2<'a, f64>,
        chart: &Chart,
        names: &'a [Option<Vec<String>>; 2],
        axis: usize,
    ) -> Self {
        let has_others = axis == 1 && chart.entrants.len() < payoffs.shape()[axis];
        Self {
            lines: [payoffs.reversed_axes(), payoffs][axis],
            names: [axis, 1 - axis].map(|side| names[side].as_deref().unwrap_or_default()),
            entrants: chart.entrants.iter().map(|at| [at[axis], at[1 - axis]]).collect(),
            win: has_others.then(|| chart.total(payoffs, None)).flatten().filter(|&win| win > 0.0),
        }
    }

    fn is_named(&self, side: usize, k: usize) -> bool {
        self.names[side].get(k).is_some_and(|name| names_summary(name))
    }

    fn is_entrant(&self, column: usize) -> bool {
        self.entrants.iter().any(|at| at[0] == column)
    }

    fn verdicts(&self) -> Vec<Verdict> {
        let (count, names) = (self.lines.ncols(), self.names.concat());
        let named = Vec::from_iter(names.iter().filter(|name| names_summary(name)));
        let is_alone = named.iter().all(|&name| name == named[0]);
        let mut is_past_summary = false;
        let verdict = |k: usize| {
            let is_named = self.is_named(0, k);
            // Max and Min are also people's names.
            let is_clear = is_named && !(is_alone && is_among("max min", &self.names[0][k]));
            let is_near = k + if names.is_empty() { 1 } else { MARGIN } >= count;
            let fitting = if is_named || is_near { self.agreement(k) } else { 0 };
            let agrees = fitting > usize::from(!is_named);
            let is_sure = agrees && self.is_beyond_chance(k, fitting);
            // With a hole in it, a line is likelier a strategy with a spoilt cell.
            let is_whole = || !self.lines.column(k).iter().any(|number| number.is_nan());
            let is_suspect =
                agrees && (is_named || k + 1 == count) && !names.is_empty() && is_whole();
            let verdict = match (self.is_entrant(k), self.entrants.is_empty()) {
                // An entrant is no summary unless its numbers leave no room for chance.
                (true, _) if !is_sure || fitting < 4 && !is_named => Verdict::Strategy,
                _ if agrees && is_clear || is_sure && is_named => Verdict::Skipped,
                _ if is_sure || is_suspect => Verdict::Doubtful,
                (_, false) if !self.may_be_opponent(k) => Verdict::Skipped,
                (_, true) if !is_clear && !is_past_summary => Verdict::Strategy,
                _ => Verdict::Doubtful,
            };
            is_past_summary |= verdict != Verdict::Strategy && k > 1 && !self.is_named(0, 0);
            verdict
        };
        (0..count).map(verdict).collect()
    }

    /// Whether a chart's line that is no entrant could yet be a strategy. It cannot if it has no
    /// numbers, or if it stands beside win rates and holds counts, or shares that make one whole.
    fn may_be_opponent(&self, column: usize) -> bool {
        let numbers = Vec::from_iter(self.lines.column(column).into_iter().filter(|p| !p.is_nan()));
        let are_rates = |win: f64| {
            let rates = numbers.iter().filter(|number| (0.0..=win).contains(**number)).count();
            2 * rates >= numbers.len()
                && (numbers.len() < 3 || numbers.iter().copied().sum::<f64>() > 1.01 * win)
        };
        !numbers.is_empty() && self.win.is_none_or(are_rates)
    }

    fn is_beyond_chance(&self, column: usize, count: usize) -> bool {
        let mut values =
            Vec::from_iter(self.lines.iter().copied().take(1000).filter(|p| !p.is_nan()));
        values.sort_by(f64::total_cmp);
        values.dedup();
        let line = self.lines.column(column);
        (values.len() as f64).powf(count as f64) >= ODDS && line.iter().any(|&p| p != line[0])
    }

    /// The count of the column's numbers, if one statistic of the strategies gives them all, and else
    /// 0. An entrant may well tie with the best or the worst, so for it only totals and means count.
    fn agreement(&self, column: usize) -> usize {
        let (is_named, is_entrant) = (self.is_named(0, column), self.is_entrant(column));
        let is_strategy = |&k: &usize| {
            if self.entrants.is_empty() { !self.is_named(0, k) } else { self.is_entrant(k) }
        };
        // A summary follows its strategies, unless its label lets it come before them all.
        let mut others = Vec::from_iter((0..column).filter(is_strategy));
        if others.is_empty() && is_named {
            others.extend((column + 1..self.lines.ncols()).filter(is_strategy));
        }
        let rounding = half_unit(self.lines.column(column));
        let (mut fits, mut count) = ([!is_entrant, !is_entrant, true, true, true], 0);
        for (index, row) in self.lines.outer_iter().enumerate() {
            let entrant = self.entrants.iter().find(|at| at[1] == index);
            let is_outside =
                self.is_named(1, index) || entrant.is_none() && !self.entrants.is_empty();
            if !fits.contains(&true) {
                break;
            } else if is_outside || row[column].is_nan() {
                continue;
            }
            let numbers = others.iter().map(|&k| row[k]).filter(|number| !number.is_nan());
            let (size, total) = (numbers.clone().count() as f64, numbers.clone().sum::<f64>());
            // A chart's means often leave out the mirror match.
            let mirror = entrant.map_or(f64::NAN, |at| row[at[0]]);
            // A summary of rounded cells may have been worked out before they were rounded.
            let of_cells = Some(half_unit(row)).filter(|&unit| unit < 0.5).unwrap_or(0.0);
            let is_rounded = is_named || rounding < 0.5 || row[column].abs() >= 10.0;
            let slack = of_cells + if is_rounded { rounding } else { 0.0 };
            let statistics = [
                (numbers.clone().fold(f64::INFINITY, f64::min), 0.0),
                (numbers.fold(f64::NEG_INFINITY, f64::max), 0.0),
                (total, size * of_cells),
                (total / size, slack),
                ((total - mirror) / (size - 1.0), slack),
            ];
            for (fits, (statistic, slack)) in fits.iter_mut().zip(statistics) {
                *fits &= (statistic - row[column]).abs() <= slack + 1e-9 * row[column].abs();
            }
            count += 1;
        }
        if fits.contains(&true) && others.len() > usize::from(!is_named) { count } else { 0 }
    }
}

/// Half of the finest decimal place that the numbers use.
fn half_unit(numbers: ArrayView1<f64>) -> f64 {
    let places = |number: &f64| number.to_string().split_once('.').map_or(0, |(_, end)| end.len());
    0.5 * 0.1_f64.powi(numbers.iter().take(100).map(places).max().unwrap_or(0) as i32)
}
