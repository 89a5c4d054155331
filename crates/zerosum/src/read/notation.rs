//! How a table writes its payoffs. One notation must fit all of them.

use cells::number::{self, CURRENCIES};
use cells::{Decimal, Delimiter};
use dashu_base::Gcd;

use super::grid::{At, Grid};
use super::note::Note;
use super::payoffs::Payoffs;
use super::sums::Sums;
use super::{Labels, Problem, cell, excerpt};
use crate::Error;

/// Whether cells are accounts, pairs or percentages is judged by this many.
pub(super) const SAMPLE: usize = 10_000;

/// The first of each cell's two payoffs, or NaN if it has none, and what the two add up to.
pub(super) fn pairs(grid: &Grid, labels: &mut Labels) -> Result<(Payoffs, Option<f64>), Error> {
    let (mut payoffs, mut sums, mark) = (Payoffs::default(), Sums::default(), mark(grid, true)?);
    let mut has_scores = false;
    for (at, cell) in grid.cells() {
        let pair = cell::pair(cell).inspect(|pair| has_scores |= pair.is_score);
        let mut added = Ok(());
        let mine = match pair.map(|pair| pair.halves.map(|half| number::plain(half, mark))) {
            Some([Some(mine), Some(theirs)]) => {
                added = sums.add([&mine, &theirs], at.into(), grid.index(at));
                Some(mine)
            }
            _ => None,
        };
        added.and(payoffs.push(mine.as_deref())).map_err(|problem| (grid.fail)(at, problem))?;
    }
    let sum = sums.note().map_err(|(index, problem)| {
        let at = [index / grid.shape[1], index % grid.shape[1]];
        (grid.fail)(at, if has_scores { Problem::UnevenScores } else { problem })
    })?;
    labels.note([Note::Pairs].into_iter().chain(sum));
    Ok((payoffs, sums.constant()))
}

/// Each cell's payoff, or NaN if it has none.
pub(super) fn amounts(grid: &Grid, labels: &mut Labels) -> Result<Payoffs, Error> {
    doubt_pairs(grid, labels)?;
    let (mut payoffs, mut found) = (Payoffs::default(), None);
    let is_money = |(_, cell): (At, &str)| cell.contains(CURRENCIES) || cell::loss(cell).is_some();
    let are_accounts = grid.cells().take(SAMPLE).any(is_money);
    let (mut loss, mut has_minus) = (None, false);
    for (at, cell) in grid.cells() {
        // A table of whole numbers is never searched for its decimal mark.
        if found.is_none() && has_mark(cell) {
            found = Some(mark(grid, false)?);
        }
        let mark = found.unwrap_or(Decimal::Point);
        let plain = if let Some(plain) = number::plain(cell, mark) {
            has_minus |= plain.starts_with('-');
            Some(plain)
        } else if are_accounts && number::is_dash(cell) {
            labels.note([Note::Dashes]);
            Some("0".into())
        } else {
            cell::amount(cell, mark).inspect(|_| loss = loss.or(cell::loss(cell).map(|_| at)))
        };
        payoffs.push(plain.as_deref()).map_err(|problem| (grid.fail)(at, problem))?;
    }
    labels.note(loss.map(|at| Note::Losses(excerpt((grid.text)(at)))));
    // Where losses have minus signs, brackets mean something else, such as a saddle point.
    loss.filter(|_| has_minus).map_or(Ok(payoffs), |at| Err(grid.quote(at, Problem::NotANumber)))
}

fn has_mark(cell: &str) -> bool {
    cell.bytes().any(|byte| matches!(byte, b',' | b'.'))
}

/// The decimal mark of the first payoff that has only one reading.
fn mark(grid: &Grid, is_paired: bool) -> Result<Decimal, Error> {
    let mut doubt = None;
    let marked = grid.cells().filter(|(_, cell)| has_mark(cell));
    for (at, cell) in marked.take_while(|_| grid.options.decimal.is_none()) {
        let parts = cell::pair(cell).filter(|_| is_paired).map_or([cell; 2], |pair| pair.halves);
        let read = |mark| Some([cell::amount(parts[0], mark)?, cell::amount(parts[1], mark)?]);
        // 1.234 is taken at its word, except where semicolons hint at a land of decimal commas.
        let is_doubtful = grid.delimiter == Delimiter::Semicolon || parts.concat().contains(',');
        match [Decimal::Point, Decimal::Comma].map(read) {
            [Some(_), None] => return Ok(Decimal::Point),
            [None, Some(_)] => return Ok(Decimal::Comma),
            [point, comma] if point != comma && is_doubtful => doubt = doubt.or(Some(at)),
            _ => {}
        }
    }
    let mark = grid.options.decimal.unwrap_or(Decimal::Point);
    doubt.map_or(Ok(mark), |at| Err(grid.quote(at, Problem::AmbiguousNumber)))
}

/// `6,4` and `6/4` are numbers. But if every cell is like them, they may be pairs of payoffs.
fn doubt_pairs(grid: &Grid, labels: &mut Labels) -> Result<(), Error> {
    let mut filled = grid.cells().take(SAMPLE).filter(|(_, cell)| !cell::is_blank(cell));
    let pair = |(_, cell): (At, &str)| {
        let [mine, theirs] = cell::pair(cell)?.halves.map(number::value);
        mine.zip(theirs).filter(|_| !cell.contains('.') && grid.options.pairs.is_none())
    };
    let pairs: Option<Vec<_>> = filled.clone().map(pair).collect();
    let (Some(pairs), Some((at, cell)), size @ 2..) = (pairs, filled.next(), grid.shape[0]) else {
        return Ok(());
    };
    let is_constant = pairs.iter().all(|(a, b)| a + b == pairs[0].0 + pairs[0].1);
    let (is_possible, is_likely) = if cell.contains('/') {
        // A fraction would be in its lowest terms.
        let is_odd = |&(a, b): &(f64, f64)| b <= 1.0 || (a as u64).gcd(b as u64) > 1;
        (is_constant && pairs.iter().any(|pair| *pair != pairs[0]), pairs.iter().any(is_odd))
    } else {
        let is_mirrored = |k: usize| pairs[k].0 == pairs[k % size * size + k / size].1;
        let is_likely =
            is_constant || pairs.len() == size * size && (0..pairs.len()).all(is_mirrored);
        let is_possible = is_likely || grid.delimiter != Delimiter::Semicolon;
        (is_possible && grid.options.decimal.is_none(), is_likely)
    };
    labels.note(is_possible.then(|| Note::MayBePair(excerpt(cell))));
    if is_possible && is_likely { Err(grid.quote(at, Problem::AmbiguousPair)) } else { Ok(()) }
}
