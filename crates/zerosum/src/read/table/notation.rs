//! How a table writes its payoffs. One notation must fit all of them.

use dashu_base::Gcd;

use super::cell;
use super::layout::Sample;
use super::records::Record;
use crate::Error;
use crate::read::note::Note;
use crate::read::{Decimal, Delimiter, Labels, Problem, excerpt, number};

#[derive(Clone, Copy)]
pub(in crate::read) struct Notation {
    pub(super) mark: Decimal,
    /// Whether each cell holds both players' payoffs.
    pub(super) is_paired: bool,
    /// Whether a dash is zero.
    pub(super) is_accounting: bool,
}

impl Notation {
    /// That of a program's array which starts with this row.
    pub(in crate::read) fn of_array<'a>(mut row: impl Iterator<Item = &'a str>) -> Self {
        let is_paired = row.any(|cell| cell::pair(cell).is_some_and(|pair| pair.is_bracketed));
        Self { mark: Decimal::Point, is_paired, is_accounting: false }
    }

    /// The notation of the cells from `first` on, in these rows.
    pub(super) fn find(
        sample: &Sample,
        rows: impl Iterator<Item = Record>,
        first: usize,
        labels: &mut Labels,
    ) -> Result<Self, Error> {
        let mut rows = rows.peekable();
        let start = rows.peek().map_or(0, |row| row.offset);
        let top = &sample.rows[sample.rows.partition_point(|row| row.offset < start)..];
        let mark = match sample.table.options.decimal {
            Some(mark) => mark,
            None => decimal_mark(sample, rows, first)?,
        };
        if !sample.is_paired && sample.table.options.pairs.is_none() {
            weigh_pairs(sample, top, first, labels)?;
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
    // This saves a table of whole numbers from being read twice.
    let has = |mark: char| sample.table.text.contains(mark);
    let is_cut_at_commas = sample.table.delimiter == Delimiter::Comma && !has('"') && !has('(');
    if !has('.') && (is_cut_at_commas || !has(',')) {
        return Ok(Decimal::Point);
    }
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

/// `6,4` and `6/4` are numbers. But if every cell is like them, they may be both players' payoffs.
fn weigh_pairs(
    sample: &Sample,
    rows: &[Record],
    first: usize,
    labels: &mut Labels,
) -> Result<(), Error> {
    let pair = |cell| {
        let [mine, theirs] =
            cell::pair(cell).filter(|pair| !pair.is_score)?.halves.map(number::value);
        mine.zip(theirs)
    };
    let filled = || rows.iter().flat_map(|row| row.from(first)).filter(|c| !cell::is_blank(c));
    let pairs: Option<Vec<(f64, f64)>> = filled().map(pair).collect();
    let (Some(pairs), Some(example), 2..) = (pairs, filled().next(), rows.len()) else {
        return Ok(());
    };
    let is_constant = pairs.iter().all(|(a, b)| a + b == pairs[0].0 + pairs[0].1);
    let (is_likely, is_possible) = if filled().all(|cell| cell.contains('/')) {
        // A fraction would be in its lowest terms.
        let is_odd = |&(a, b): &(f64, f64)| b <= 1.0 || (a as u64).gcd(b as u64) > 1;
        let is_possible = is_constant && pairs.iter().any(|pair| *pair != pairs[0]);
        (is_possible && pairs.iter().any(is_odd), is_possible)
    } else if sample.table.options.decimal.is_none() && filled().all(|cell| !cell.contains('.')) {
        let size = rows.len();
        let is_symmetric = pairs.len() == size * size
            && (0..size * size).all(|k| pairs[k].0 == pairs[k % size * size + k / size].1);
        (is_constant || is_symmetric, sample.table.delimiter != Delimiter::Semicolon)
    } else {
        (false, false)
    };
    if is_likely {
        return Err(sample.fail(&rows[0], Some(first), Problem::AmbiguousPair(excerpt(example))));
    } else if is_possible {
        labels.note([Note::MayBePair(excerpt(example))]);
    }
    Ok(())
}
