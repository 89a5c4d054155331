//! How a table writes its payoffs. One notation must fit all of them.

use super::cell::{self, Pair};
use super::layout::Sample;
use super::records::Record;
use crate::Error;
use crate::read::{Decimal, Delimiter, Problem, excerpt, number};

#[derive(Clone, Copy)]
pub(super) struct Notation {
    pub(super) mark: Decimal,
    /// Whether each cell holds both players' payoffs.
    pub(super) is_paired: bool,
    /// Whether a dash is zero.
    pub(super) is_accounting: bool,
}

/// Whether most of the cells beyond the first column are pairs, and some can be nothing else.
pub(super) fn is_paired(rows: &[Record], mark: Option<Decimal>) -> bool {
    let cells = rows.iter().flat_map(|row| row.from(1));
    let cells: Vec<&str> = cells.filter(|cell| cell::is_payoff(cell)).collect();
    let pairs: Vec<(&str, Pair)> =
        cells.iter().filter_map(|&cell| Some((cell, cell::pair(cell)?))).collect();
    let scores = pairs.iter().filter(|(_, pair)| pair.is_score).count();
    let is_amount =
        |cell: &str| mark.map_or(cell::is_amount(cell), |m| cell::amount(cell, m).is_some());
    // No fraction has a sign below its bar.
    let is_sure =
        |(cell, pair): &(&str, Pair)| !pair.is_score && (!is_amount(cell) || cell.contains("/-"));
    let all_bracketed = mark.is_none() && pairs.iter().all(|(_, pair)| pair.is_bracketed);
    2 * scores > cells.len()
        || 2 * (pairs.len() - scores) > cells.len() && (all_bracketed || pairs.iter().any(is_sure))
}

impl Notation {
    /// The notation of the cells from `first` on, in these rows.
    pub(super) fn find(
        sample: &Sample,
        rows: impl Iterator<Item = Record>,
        first: usize,
    ) -> Result<Self, Error> {
        let mut rows = rows.peekable();
        let start = rows.peek().map_or(0, |row| row.offset);
        let top = &sample.rows[sample.rows.partition_point(|row| row.offset < start)..];
        let mark = match sample.table.options.decimal {
            Some(mark) => mark,
            None => decimal_mark(sample, rows, first)?,
        };
        if mark == Decimal::Comma && sample.table.options.decimal.is_none() && !sample.is_paired {
            refuse_if_pairs(sample, top, first)?;
        }
        let is_money = |cell| cell::has_currency(cell) || cell::loss(cell).is_some();
        let is_accounting =
            !sample.is_paired && top.iter().any(|row| row.from(first).any(is_money));
        Ok(Self { mark, is_paired: sample.is_paired, is_accounting })
    }
}

/// The decimal mark that the first payoff with only one reading has.
fn decimal_mark(
    sample: &Sample,
    rows: impl Iterator<Item = Record>,
    first: usize,
) -> Result<Decimal, Error> {
    // 1.234 is taken at its word, except where semicolons hint at a land of decimal commas.
    let has_semicolons = sample.table.delimiter == Delimiter::Semicolon;
    let doubtful: &[char] = if has_semicolons { &[',', '.'] } else { &[','] };
    let mut doubt = None;
    for row in rows {
        for (index, cell) in (first..).zip(row.from(first)) {
            if !cell.contains([',', '.']) {
                continue;
            }
            let halves = sample.is_paired.then(|| cell::pair(cell)).flatten().map(|p| p.halves);
            let parts = halves.unwrap_or([cell; 2]);
            let fits = |mark| parts.iter().all(|part| cell::amount(part, mark).is_some());
            match [Decimal::Point, Decimal::Comma].map(fits) {
                [true, false] => return Ok(Decimal::Point),
                [false, true] => return Ok(Decimal::Comma),
                [true, true] if doubt.is_none() && parts.iter().any(|p| p.contains(doubtful)) => {
                    let problem = Problem::AmbiguousNumber(excerpt(cell));
                    doubt = Some(sample.fail(&row, Some(index), problem));
                }
                _ => {}
            }
        }
    }
    doubt.map_or(Ok(Decimal::Point), Err)
}

/// `6,4` is a decimal, unless all the cells would also make a constant-sum or a symmetric game.
fn refuse_if_pairs(sample: &Sample, rows: &[Record], first: usize) -> Result<(), Error> {
    let pair = |cell| {
        let [mine, theirs] = cell::pair(cell)?.halves.map(number::value);
        mine.zip(theirs)
    };
    let game: Option<Vec<Vec<(f64, f64)>>> =
        rows.iter().map(|row| row.from(first).map(pair).collect()).collect();
    let Some(game) = game.filter(|game| game.len() > 1) else { return Ok(()) };
    let mut sums = game.iter().flatten().map(|(mine, theirs)| mine + theirs);
    let is_constant = sums.next().is_some_and(|first| sums.all(|sum| sum == first));
    let size = game.len();
    let is_symmetric = game.iter().all(|row| row.len() == size)
        && (0..size).all(|i| (0..size).all(|j| game[i][j].0 == game[j][i].1));
    let problem = || Problem::AmbiguousPair(excerpt(rows[0].cell(first)));
    if is_constant || is_symmetric {
        return Err(sample.fail(&rows[0], Some(first), problem()));
    }
    Ok(())
}
