//! Rows and columns that sum up the others, and are no strategies.
//!
//! A summary shows two signs: its name, and numbers that are the others' minima, maxima, means or
//! totals. With both it is skipped. With one, the table reads two ways, and so it does where a
//! line stands beyond a summary, or beyond the entrants of a chart.

use ndarray::{ArrayView1, ArrayView2};

use super::names::{is_among, is_strategy};
use crate::read::note::Note;
use crate::read::{Labels, Problem, SkippedKind, excerpt};

/// These also name people and bets, so they count for little unless the numbers agree.
const EXTREMES: &str = "min max";
const STATISTICS: &str = "minimum maximum minima maxima mins maxes minimax maximin maxmin minmax \
    total totals sum sums mean means average averages avg overall all worst best security median \
    std sd stdev sem variance count share usage rank elo rating score games wins losses winrate rate subtotal summe mittelwert gesamt moyenne \
    somme media promedio suma Σ ∑";
const QUALIFIERS: &str = "row rows col cols column columns grand of per the case level win payoff";
const CHINESE: [&str; 7] = ["最小", "最大", "平均", "均值", "合计", "总计", "總計"];

/// A line of `n` numbers out of `d` different ones agrees by chance about once in `d^n` tables.
/// From these odds on, it gets a note, and then a refusal, whatever its name.
const ODDS_TO_NOTE: f64 = 16.0;
const ODDS_TO_REFUSE: f64 = 400.0;

/// How much a name says that its line is a summary.
#[derive(Clone, Copy, PartialEq)]
enum Sign {
    None,
    /// Like `Max` or `Total war`.
    Faint,
    /// Like `Row max` or `Total`.
    Clear,
}

/// Summaries stand within this many lines of an edge.
const MARGIN: usize = 8;

/// A bare `Min` is clear `in_company`, beside another summary's name.
fn sign(name: &str, in_company: bool) -> Sign {
    let name = name.to_lowercase();
    let words = || name.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    let is_statistic =
        |word: &str| is_among(STATISTICS, word) || CHINESE.iter().any(|part| word.contains(part));
    let is_summary = |word| is_statistic(word) || is_among(EXTREMES, word);
    let is_compound = |word: &str| {
        ["min", "max", "imum", "sum", "mean", "means"].iter().any(|end| word.ends_with(end))
    };
    if name.contains(|c: char| c.is_ascii_digit()) {
        Sign::None
    } else if words().any(is_summary)
        && words().all(|word| is_summary(word) || is_among(QUALIFIERS, word))
        && (in_company || !is_among(EXTREMES, &name))
    {
        Sign::Clear
    } else if words().any(|word| is_summary(word) || is_compound(word)) {
        Sign::Faint
    } else {
        Sign::None
    }
}

/// The rows and the columns that are strategies. The summaries leave `labels` for its list of what
/// was skipped. A refusal comes with the row at fault.
///
/// `choice` settles the ambiguous lines. Only if there are none does `Some(false)` keep a sure
/// summary, so that the answer to one question does not undo what was never in doubt.
pub(super) fn strategies(
    payoffs: ArrayView2<f64>,
    labels: &mut Labels,
    choice: Option<bool>,
) -> Result<[Vec<usize>; 2], (usize, Problem)> {
    let mut names = [labels.rows.take(), labels.columns.take()];
    let verdicts = judge(payoffs, &names);
    let has_doubt = verdicts.iter().flatten().any(|&verdict| verdict == Verdict::Ambiguous);
    let mut kept = [Vec::new(), Vec::new()];
    let sides = [("row", SkippedKind::SummaryRow), ("column", SkippedKind::SummaryColumn)];
    for (axis, (what, kind)) in sides.into_iter().enumerate() {
        for (k, &verdict) in verdicts[axis].iter().enumerate() {
            let name = names[axis].as_ref().map_or("", |names| &names[k]);
            let shown = || match name {
                "" => format!("the last {what}"),
                name => format!("the {what} {:?}", excerpt(name)),
            };
            let is_skipped = match (verdict, choice) {
                (Verdict::Strategy, _) => false,
                (Verdict::Summary, _) => choice != Some(false) || has_doubt,
                (Verdict::Ambiguous, Some(choice)) => choice,
                (Verdict::Unlikely, Some(choice)) => choice && !has_doubt,
                (Verdict::Ambiguous, None) => {
                    return Err(([k, 0][axis], Problem::AmbiguousSummary(shown())));
                }
                (Verdict::Unlikely, None) => {
                    labels.note([Note::MayBeSummary(shown())]);
                    false
                }
            };
            if is_skipped { labels.skip(kind, name) } else { kept[axis].push(k) }
        }
        if let Some(names) = &mut names[axis] {
            *names = kept[axis].iter().map(|&k| std::mem::take(&mut names[k])).collect();
        }
    }
    [labels.rows, labels.columns] = names;
    Ok(kept)
}

/// The verdicts on the rows, and on the columns. Without a telling name, only the last is suspect.
fn judge(payoffs: ArrayView2<f64>, names: &[Option<Vec<String>>; 2]) -> [Vec<Verdict>; 2] {
    let all = names.iter().flatten().flatten();
    let mut telling = all.filter(|name| sign(name, true) == Sign::Clear);
    let in_company = telling.next().is_some_and(|first| telling.any(|other| other != first));
    let signs: [Vec<Sign>; 2] = [0, 1].map(|axis| match &names[axis] {
        Some(names) => names.iter().map(|name| sign(name, in_company)).collect(),
        None => vec![Sign::None; payoffs.shape()[axis]],
    });

    [0, 1].map(|axis| {
        let lines = [payoffs.t(), payoffs][axis];
        let edge = Edge { lines, signs: &signs[axis], across: &signs[1 - axis] };
        let [own, across] = [axis, 1 - axis].map(|side| names[side].as_deref().unwrap_or_default());
        let is_entrant = |k: usize| {
            !own.is_empty() && (is_strategy(&own[k], &own[k - 1]) || across.contains(&own[k]))
        };
        // A chart of win rates has the same entrants on both sides, and no 0 where one meets itself.
        let entrants = own.iter().zip(across).take_while(|(a, b)| a == b).count();
        let mirror = |k: usize| Some(lines[(k, k)]).filter(|payoff| !payoff.is_nan());
        let is_chart =
            entrants > 2 && (0..entrants).all(|k| mirror(k) == mirror(0) && mirror(k) != Some(0.0));
        let (mut strategies, mut is_past_summary) = (0, false);
        let verdict = |(k, &sign): (usize, &Sign)| {
            let verdict = match sign {
                Sign::None if k < 2 || k + 1 < lines.ncols() || is_entrant(k) => Verdict::Strategy,
                Sign::None => edge.judge_unnamed(k, names.iter().any(Option::is_some)),
                sign => edge.judge_named(k, sign),
            };
            let is_outside = (is_past_summary || is_chart && k >= entrants) && !is_entrant(k);
            strategies += usize::from(verdict == Verdict::Strategy);
            is_past_summary |=
                strategies > 1 && matches!(verdict, Verdict::Summary | Verdict::Ambiguous);
            if is_outside && verdict != Verdict::Summary { Verdict::Ambiguous } else { verdict }
        };
        edge.signs.iter().enumerate().map(verdict).collect()
    })
}

/// What a row or a column is.
#[derive(Clone, Copy, PartialEq)]
enum Verdict {
    Strategy,
    /// Probably a strategy.
    Unlikely,
    Ambiguous,
    Summary,
}

/// The columns of `lines`, which may be the table's rows, and the signs in their names and in the
/// names across them.
struct Edge<'a> {
    lines: ArrayView2<'a, f64>,
    signs: &'a [Sign],
    across: &'a [Sign],
}

impl Edge<'_> {
    fn judge_named(&self, column: usize, sign: Sign) -> Verdict {
        if (MARGIN..self.signs.len().saturating_sub(MARGIN)).contains(&column) {
            return if sign == Sign::Clear { Verdict::Ambiguous } else { Verdict::Strategy };
        }
        let (agree, count) = self.agreement(column, usize::MAX);
        if agree == count
            && count > 0
            && (sign == Sign::Clear || self.odds(count).0 >= ODDS_TO_REFUSE)
        {
            Verdict::Summary
        } else if sign == Sign::Clear || 2 * agree > count {
            Verdict::Ambiguous
        } else {
            Verdict::Strategy
        }
    }

    /// A table without labels is taken at its word.
    fn judge_unnamed(&self, column: usize, is_labelled: bool) -> Verdict {
        let (agree, count) = self.agreement(column, 0);
        if agree < count || count < 2 {
            return Verdict::Strategy;
        }
        let (odds, values) = self.odds(count);
        match (is_labelled, odds >= ODDS_TO_REFUSE) {
            (true, true) => Verdict::Ambiguous,
            (false, true) => Verdict::Unlikely,
            (true, false) if odds >= ODDS_TO_NOTE && values > 3 => Verdict::Unlikely,
            _ => Verdict::Strategy,
        }
    }

    /// The odds against so many numbers agreeing by chance, and how many different ones there are.
    fn odds(&self, count: usize) -> (f64, usize) {
        let mut values: Vec<f64> = self.lines.iter().copied().take(1000).collect();
        values.sort_by(f64::total_cmp);
        values.dedup();
        ((values.len() as f64).powf(count as f64), values.len())
    }

    /// In how many rows the column holds the statistic that fits it best, and out of how many. It
    /// gives up once every statistic has missed more than `misses` times.
    fn agreement(&self, column: usize, misses: usize) -> (usize, usize) {
        let rounding = half_unit(self.lines.column(column));
        // A summary follows its strategies, unless it comes before them all.
        let is_first = self.signs[..column].iter().filter(|&&sign| sign != Sign::Clear).count() < 2;
        let end = if is_first { self.signs.len() } else { column };
        let (mut agree, mut count) = ([0; 6], 0);
        for (index, row) in self.lines.outer_iter().enumerate() {
            if self.across[index] == Sign::Clear || row[column].is_nan() {
                continue;
            }
            let is_other = |&k: &usize| k != column && self.signs[k] != Sign::Clear;
            let others = || (0..end).filter(is_other).filter(|&k| !row[k].is_nan());
            let (size, total) = (others().count() as f64, others().map(|k| row[k]).sum::<f64>());
            // Averages in a match-up chart often leave out the mirror match.
            let mirror = others().find(|&k| k == index).map_or(0.0, |k| row[k]);
            // A summary of rounded cells may have been worked out before they were rounded.
            let of_cells = Some(half_unit(row)).filter(|&unit| unit < 0.5).unwrap_or(0.0);
            let statistics = [
                (others().map(|k| row[k]).fold(f64::INFINITY, f64::min), 0.0),
                (others().map(|k| row[k]).fold(f64::NEG_INFINITY, f64::max), 0.0),
                (total, size * of_cells),
                (total / size, rounding + of_cells),
                (total - mirror, size * of_cells),
                ((total - mirror) / (size - 1.0), rounding + of_cells),
            ];
            count += 1;
            for (agree, (statistic, slack)) in agree.iter_mut().zip(statistics) {
                let error = (statistic - row[column]).abs();
                *agree += usize::from(error <= slack + 1e-9 * row[column].abs());
            }
            if agree.iter().all(|agree| count - agree > misses) {
                break;
            }
        }
        (agree.into_iter().max().unwrap_or(0), count)
    }
}

/// Half of the finest decimal place that the numbers use.
fn half_unit(numbers: ArrayView1<f64>) -> f64 {
    let places = |number: &f64| number.to_string().split_once('.').map_or(0, |(_, end)| end.len());
    0.5 * 0.1_f64.powi(numbers.iter().take(100).map(places).max().unwrap_or(0) as i32)
}
