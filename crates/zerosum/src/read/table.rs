//! CSV, TSV and other tables of text.

use super::layout::{Layout, Sample};
use super::payoffs::Payoffs;
use super::records::{self, Record, Records, SAMPLE_ROWS};
use super::{Decimal, Delimiter, LabelledGame, Problem, ReadOptions, excerpt, number};
use crate::{Error, Game};

/// The layout is judged by fewer rows if they hold more cells than this.
const SAMPLE_CELLS: usize = 1 << 20;

/// Labels that mark a spreadsheet's summary, rather than a strategy.
const SUMMARIES: [&str; 8] =
    ["total", "sum", "mean", "average", "min", "max", "minimum", "maximum"];

pub(super) fn parse(text: &str, options: &ReadOptions) -> Result<LabelledGame, Error> {
    let delimiter = records::delimiter(text, options);
    let records = || Records::new(text.as_bytes(), delimiter);
    let mut cells = 0;
    let has_room = |row: &Record| {
        let before = cells;
        cells += row.width;
        before < SAMPLE_CELLS
    };
    let rows: Vec<Record> = records().take(SAMPLE_ROWS).take_while(has_room).collect();
    let Layout { skip, label, first, end, mut labels } =
        Sample { text, rows: &rows, delimiter, options }.layout()?;
    drop(rows);
    let columns = end - first;
    refuse_if_too_large(text, skip, columns)?;
    let body = || records().skip(skip);
    let mark = match options.decimal {
        Some(mark) => mark,
        None => decimal_mark(text, body(), first, delimiter)?,
    };
    let commas_guessed = delimiter == Delimiter::Comma && options.delimiter.is_none();

    let mut payoffs = Payoffs::default();
    let mut row_labels = Vec::new();
    for row in body() {
        let fail = |index, problem| row.fail(text, index, problem);
        let stray = (0..label.unwrap_or(first)).find(|&index| !row.cell(index).is_empty());
        if row.width > end || row.cells.len() < end || stray.is_some() {
            let found = row.width.saturating_sub(stray.unwrap_or(first));
            return Err(fail(None, Problem::Ragged { found, expected: columns }));
        }
        row_labels.extend(label.map(|index| row.cell(index).to_owned()));
        for index in first..end {
            let cell = row.cell(index);
            let outcome = match number::plain(cell, mark) {
                None => Err(number::diagnose(cell)),
                Some(_) if commas_guessed && index > first && ends_thousands(cell) => {
                    Err(Problem::SplitNumber(excerpt(cell)))
                }
                Some(plain) => payoffs.push(&plain),
            };
            outcome.map_err(|problem| fail(Some(index), problem))?;
        }
    }
    labels.rows = label.map(|_| row_labels);
    for (kind, names) in [("row", &labels.rows), ("column", &labels.columns)] {
        let last = names.as_ref().and_then(|names| names.last());
        if let Some(name) = last.filter(|name| SUMMARIES.contains(&name.to_lowercase().as_str())) {
            let note =
                format!("the {kind} {name:?} was read as a strategy; delete it if it is none");
            labels.notes.push(note);
        }
    }
    Ok(LabelledGame { game: payoffs.into_game(columns)?, labels })
}

/// Counts the rows, without reading them, if the text is long enough to hold too many payoffs.
fn refuse_if_too_large(text: &str, skip: usize, columns: usize) -> Result<(), Error> {
    if text.len() < 2 * Game::MAX_PAYOFFS {
        return Ok(());
    }
    let end = if text.contains('\n') { '\n' } else { '\r' };
    let lines = text.split(end).filter(|line| line.bytes().any(|byte| byte.is_ascii_digit()));
    Game::check_shape(lines.count().saturating_sub(skip).max(1), columns)
}

/// Whether a cell like `000` or `050.25` looks like the rest of `1,000` or `1,050.25`.
fn ends_thousands(cell: &str) -> bool {
    cell.starts_with('0') && cell.bytes().take_while(u8::is_ascii_digit).count() == 3
}

/// The decimal mark that the first payoff with only one reading has.
fn decimal_mark(
    text: &str,
    rows: impl Iterator<Item = Record>,
    first: usize,
    delimiter: Delimiter,
) -> Result<Decimal, Error> {
    // 1.234 is taken at its word, except where semicolons hint at a land of decimal commas.
    let doubtful: &[char] = if delimiter == Delimiter::Semicolon { &[',', '.'] } else { &[','] };
    let mut doubt = None;
    for row in rows {
        for (index, cell) in (first..).zip(row.from(first)) {
            if !cell.contains([',', '.']) {
                continue;
            }
            match [Decimal::Point, Decimal::Comma].map(|mark| number::plain(cell, mark).is_some()) {
                [true, false] => return Ok(Decimal::Point),
                [false, true] => return Ok(Decimal::Comma),
                [true, true] if doubt.is_none() && cell.contains(doubtful) => {
                    doubt =
                        Some(row.fail(text, Some(index), Problem::AmbiguousNumber(excerpt(cell))));
                }
                _ => {}
            }
        }
    }
    doubt.map_or(Ok(Decimal::Point), Err)
}
