//! What one cell of a table can hold.

use std::borrow::Cow;

use crate::read::Decimal;
use crate::read::number::{self, CURRENCIES};

/// What people write for a payoff that they do not know yet.
const PLACEHOLDERS: [&str; 10] =
    ["tbd", "tba", "tbc", "todo", "to do", "pending", "unknown", "missing", "待定", "未知"];

fn without_currency(cell: &str) -> &str {
    cell.trim_matches(|c: char| CURRENCIES.contains(&c) || c.is_whitespace())
}

pub(super) fn is_currency(cell: &str) -> bool {
    cell.ends_with(CURRENCIES) && without_currency(cell).is_empty()
}

pub(super) fn has_currency(cell: &str) -> bool {
    cell.contains(CURRENCIES)
}

/// One or more dashes, perhaps beside a currency sign.
pub(super) fn is_dash(cell: &str) -> bool {
    let dashes = without_currency(cell);
    !dashes.is_empty() && dashes.chars().all(|c| number::ascii_twin(c) == '-')
}

/// Whether the cell is empty, or struck out.
pub(super) fn is_blank(cell: &str) -> bool {
    is_dash(cell)
        || matches!(cell, "" | "x" | "X" | "×" | "*" | "/" | "\\" | "." | "·" | "mirror" | "Mirror")
}

/// Whether the cell stands in for a payoff, like `TBD`, `?` or `NaN`.
pub(super) fn is_placeholder(cell: &str) -> bool {
    !cell.is_empty() && cell.chars().all(|c| matches!(c, '?' | '？' | '.' | '…'))
        || PLACEHOLDERS.iter().any(|word| word.eq_ignore_ascii_case(cell))
        || number::is_missing(cell)
}

/// The amount of an accountant's loss: `(2.00)`, `$(2.00)` or `2.00-`.
pub(super) fn loss(cell: &str) -> Option<&str> {
    let cell = without_currency(cell);
    let amount = cell.strip_prefix('(').and_then(|cell| cell.strip_suffix(')'));
    let amount = without_currency(amount.or_else(|| cell.strip_suffix('-'))?);
    amount.starts_with(|c: char| c.is_ascii_digit() || c == '.').then_some(amount)
}

/// The plain spelling of a cell that holds one number.
pub(super) fn amount(cell: &str, mark: Decimal) -> Option<Cow<'_, str>> {
    let negated = || Some(format!("-{}", number::plain(loss(cell)?, mark)?).into());
    number::plain(cell, mark).or_else(negated)
}

pub(super) fn is_amount(cell: &str) -> bool {
    amount(cell, Decimal::Point).is_some() || amount(cell, Decimal::Comma).is_some()
}

/// Both players' payoffs.
pub(super) struct Pair<'a> {
    pub(super) halves: [&'a str; 2],
    /// Whether it is written like `6-4` or `6:4`, rather than `3,-3` or `(3; -3)`.
    pub(super) is_score: bool,
    pub(super) is_bracketed: bool,
}

pub(super) fn pair(cell: &str) -> Option<Pair<'_>> {
    let inside = |[open, close]: [char; 2]| cell.strip_prefix(open)?.strip_suffix(close);
    let inner = [['(', ')'], ['[', ']'], ['（', '）']].into_iter().find_map(inside);
    let (text, is_bracketed) = (inner.unwrap_or(cell), inner.is_some());
    let split = |mark: &str, is_score: bool| {
        let (first, second) = text.split_once(mark)?;
        let halves = [first.trim(), second.trim()];
        let is_unsigned = |half: &&str| half.starts_with(|c: char| c.is_ascii_digit());
        let is_well_formed = match halves[1].as_bytes() {
            [b'0', b'0'..=b'9', ..] => false,
            // In `5 -2` the dash is a sign.
            _ if is_score => {
                halves.iter().all(is_unsigned)
                    && !is_amount(text)
                    && first.ends_with(' ') == second.starts_with(' ')
            }
            _ => mark != ";" || is_bracketed,
        };
        let is_pair = is_well_formed && halves.iter().all(|half| number::is_number(half));
        is_pair.then_some(Pair { halves, is_score, is_bracketed })
    };
    let listed = [";", ", ", ",", "，", "/"].into_iter().find_map(|mark| split(mark, false));
    listed.or_else(|| ["-", "–", "—", ":"].into_iter().find_map(|mark| split(mark, true)))
}

/// Whether the cell is a payoff in some table.
pub(super) fn is_payoff(cell: &str) -> bool {
    is_amount(cell) || pair(cell).is_some()
}
