//! What one cell of a table can hold.

use std::borrow::Cow;
use std::collections::HashSet;

use cells::Decimal;
use cells::number::{self, is_dash, is_number, without_currency};

use super::{Problem, ReadOptions, excerpt};

/// Whether `word` is one of those that spaces separate in `list`, in either case.
pub(super) fn is_among(list: &str, word: &str) -> bool {
    list.split(' ').any(|entry| entry.eq_ignore_ascii_case(word))
}

fn is_not_finite(cell: &str) -> bool {
    is_among("nan inf infinity ∞", cell.trim_start_matches(['+', '-', '−']))
        || is_among("na n/a null #n/a #div/0! #value! #ref! #num!", cell)
}

/// Whether the cell is empty, struck out, or marked as having no payoff yet.
pub(super) fn is_blank(cell: &str) -> bool {
    let marks = "x × * / \\ . · ? ?? ??? mirror tbd 待定 nan na n/a null none #n/a #div/0!";
    let payoff = payoff_part(cell);
    payoff.is_empty() || is_dash(payoff) || is_among(marks, payoff)
}

/// Whether the cell could be a label: it is no payoff, and nothing that stands where one was meant.
pub(super) fn is_word(cell: &str, is_paired: bool) -> bool {
    let is_mark = is_blank(cell) && !is_among("x mirror none", cell) || is_not_finite(cell);
    !is_mark && !is_payoff(cell, is_paired)
}

pub(super) fn is_payoff(cell: &str, is_paired: bool) -> bool {
    if is_paired { pair(cell).is_some() } else { is_amount(cell) }
}

/// The rate in `38% (56-93)` or `56-93 (38%)`, or nothing in `0% (0-0)`. Other cells stay whole.
fn payoff_part(cell: &str) -> &str {
    let split = cell.strip_suffix([')', '）']).and_then(|cell| cell.split_once(['(', '（']));
    let Some((outer, inner)) = split.filter(|(outer, _)| !without_currency(outer).is_empty())
    else {
        return cell;
    };
    let is_swapped = inner.ends_with('%') && pair(outer.trim()).is_some_and(|pair| pair.is_score);
    let (rate, record) = if is_swapped { (inner, outer) } else { (outer, inner) };
    let mut digits = record.chars().filter(|&c| c.is_numeric() || c == '.');
    match digits.next() {
        Some('0') if digits.all(|digit| digit == '0') => "",
        Some(_) => rate.trim(),
        None => cell,
    }
}

pub(super) fn is_percentage(cell: &str) -> bool {
    !cell.ends_with(|c: char| c.is_ascii_digit()) && payoff_part(cell).ends_with(['%', '％'])
}

/// The amount of an accountant's loss: `(2.00)`, `$(2.00)` or `2.00-`.
pub(super) fn loss(cell: &str) -> Option<&str> {
    let cell = without_currency(cell);
    let amount = cell.strip_prefix('(').and_then(|cell| cell.strip_suffix(')'));
    let amount = without_currency(amount.or_else(|| cell.strip_suffix('-'))?);
    amount.starts_with(|c: char| c.is_ascii_digit() || c == '.').then_some(amount)
}

/// The plain spelling of a cell that holds one payoff.
pub(super) fn amount(cell: &str, mark: Decimal) -> Option<Cow<'_, str>> {
    let negated = || Some(format!("-{}", number::plain(loss(cell)?, mark)?).into());
    number::plain(cell, mark).or_else(negated).or_else(|| number::plain(payoff_part(cell), mark))
}

pub(super) fn is_amount(cell: &str) -> bool {
    amount(cell, Decimal::Point).is_some() || amount(cell, Decimal::Comma).is_some()
}

/// Both players' payoffs.
pub(super) struct Pair<'a> {
    pub(super) halves: [&'a str; 2],
    /// Whether it is written like `6-4` or `6:4`, rather than `3,-3` or `(3; -3)`.
    pub(super) is_score: bool,
}

pub(super) fn pair(cell: &str) -> Option<Pair<'_>> {
    let inner = cell.strip_prefix(['(', '[', '（']).and_then(|c| c.strip_suffix([')', ']', '）']));
    let text = inner.unwrap_or(cell);
    let split = |mark: &str, is_score: bool| {
        let (first, second) = text.split_once(mark)?;
        let halves = [first.trim(), second.trim()];
        let is_unsigned = |half: &&str| half.starts_with(|c: char| c.is_ascii_digit());
        let is_well_formed = match halves[1].as_bytes() {
            [b'0', b'0'..=b'9', ..] => false,
            // In `5 -2` the dash is a sign, and `1-1/2` is a mixed fraction.
            _ if is_score => {
                let is_even = first.ends_with(' ') == second.starts_with(' ');
                halves.iter().all(is_unsigned) && is_even && !is_number(text)
            }
            _ => mark != ";" || inner.is_some(),
        };
        (is_well_formed && halves.into_iter().all(is_number)).then_some(Pair { halves, is_score })
    };
    let listed = [";", ", ", ",", "，", "/"].into_iter().find_map(|mark| split(mark, false));
    listed.or_else(|| ["-", "–", "—", ":"].into_iter().find_map(|mark| split(mark, true)))
}

/// Whether most of the payoffs among these cells are pairs, and some pair can be nothing else.
pub(super) fn are_paired<'a>(cells: impl Iterator<Item = &'a str>, options: &ReadOptions) -> bool {
    let cells = Vec::from_iter(cells.take(1000).filter(|c| is_amount(c) || pair(c).is_some()));
    let pairs = Vec::from_iter(cells.iter().copied().filter(|cell| pair(cell).is_some()));
    // No fraction has a sign below its bar.
    let is_sure = |cell: &&str| {
        let is_one = options.decimal.map_or(is_amount(cell), |mark| amount(cell, mark).is_some());
        !is_one || cell.contains("/-")
    };
    let are_bracketed = options.decimal.is_none() && pairs.iter().all(|c| c.starts_with('('));
    let are_paired = 2 * pairs.len() > cells.len() && (are_bracketed || pairs.iter().any(is_sure));
    options.pairs.unwrap_or(are_paired)
}

/// Why the cell is no payoff.
pub(super) fn diagnose(cell: &str, is_paired: bool) -> Problem {
    if payoff_part(cell).is_empty() || is_dash(cell) {
        Problem::EmptyCell
    } else if matches!(cell, "..." | "…" | "⋮") {
        Problem::Abridged
    } else if is_not_finite(cell) {
        Problem::NotFinite(excerpt(cell))
    } else if is_paired && is_amount(cell) {
        let expected = "both players' payoffs, as in the other cells";
        Problem::Expected { expected, found: format!("{:?}", excerpt(cell)) }
    } else if is_amount(cell) {
        Problem::MixedDecimalMarks(excerpt(cell))
    } else {
        Problem::NotANumber(excerpt(cell))
    }
}

/// The first of the cells that comes twice, and is not empty.
pub(super) fn repeated<'a>(mut cells: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let mut seen = HashSet::new();
    cells.find(|cell| !cell.is_empty() && !seen.insert(*cell))
}

/// A name as it is compared with others: `vs Mono.Red` is `mono red`.
pub(super) fn name_key(name: &str) -> String {
    let name = name.to_lowercase().replace(['.', '_'], " ");
    name.strip_prefix("vs ").unwrap_or(&name).trim().to_owned()
}
