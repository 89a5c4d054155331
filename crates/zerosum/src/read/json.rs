//! A JSON array of rows. Numbers keep their digits, and strings may hold fractions.

use serde_json::value::RawValue;

use super::payoffs::Payoffs;
use super::{Decimal, LabelledGame, Labels, Problem, excerpt, number};
use crate::{Error, Game};

/// Whether the text is meant as JSON, unlike a table under a title such as `[draft]`.
pub(super) fn recognises(text: &str) -> bool {
    let mut start = text.chars().filter(|c| !c.is_whitespace());
    match (start.next(), start.next()) {
        (Some('['), Some('[' | ']' | '{')) | (Some('{'), Some('"' | '}')) => true,
        (Some('['), _) => is_valid(text),
        _ => false,
    }
}

pub(super) fn is_valid(text: &str) -> bool {
    serde_json::from_str::<&RawValue>(text).is_ok()
}

pub(super) fn parse(text: &str) -> Result<LabelledGame, Error> {
    let rows: Vec<&RawValue> = serde_json::from_str(text).map_err(|error| {
        let message = error.to_string();
        let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
        let problem = Problem::Json(cause.to_owned());
        Error::Unreadable { line: error.line(), column: Some(error.column().max(1)), problem }
    })?;
    let mut payoffs = Payoffs::default();
    let mut width = None;
    for (index, row) in rows.iter().enumerate() {
        let row_number = index + 1;
        let fail = |column, problem| Error::BadEntry { row: row_number, column, problem };
        let cells: Vec<&RawValue> = serde_json::from_str(row.get()).map_err(|_| {
            fail(1, Problem::Json(format!("{:?} is not a row", excerpt(row.get()))))
        })?;
        let expected = *width.get_or_insert(cells.len());
        if cells.len() != expected {
            return Err(Error::Ragged { row: row_number, found: cells.len(), expected });
        }
        Game::check_shape(rows.len(), expected)?;
        for (column, cell) in (1..).zip(cells) {
            push(&mut payoffs, cell.get()).map_err(|problem| fail(column, problem))?;
        }
    }
    Ok(LabelledGame { game: payoffs.into_game(width.unwrap_or(0))?, labels: Labels::default() })
}

fn push(payoffs: &mut Payoffs, raw: &str) -> Result<(), Problem> {
    let string = raw.starts_with('"').then(|| serde_json::from_str::<String>(raw).ok()).flatten();
    let cell = string.as_deref().map_or(raw, str::trim);
    // JSON has no decimal comma, and "1,234" could be meant either way.
    if cell.contains(',') {
        return Err(Problem::NotANumber(excerpt(cell)));
    }
    payoffs.push(&number::plain(cell, Decimal::Point).ok_or_else(|| number::diagnose(cell))?)
}
