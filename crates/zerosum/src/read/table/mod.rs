//! CSV, TSV and other tables of text.
//!
//! Every cell is accounted for: as a payoff, a label, a title, or something that is skipped and
//! listed. A cell that fits none of those is refused, and so is a table that fits them in two ways.
//! Only a table of nothing but numbers, in equal rows, is always taken at its word.

mod aligned;
mod cell;
mod delimiter;
mod grid;
mod layout;
mod long;
mod mirror;
mod names;
mod notation;
mod records;
mod summary;

use super::{Delimiter, LabelledGame, Problem, ReadOptions, SkippedKind, excerpt};
use crate::{Error, Game};
pub(super) use grid::Grid;
use layout::{Layout, Sample};
pub(super) use notation::Notation;
use records::{DelimitedText, Record};

pub(super) fn parse(text: &str, options: &ReadOptions) -> Result<LabelledGame, Error> {
    let table = delimiter::choose(text, options)?;
    let rows = table.sample();
    let sample = Sample::new(&table, &rows)?;
    let (grid, labels) = match long::List::find(&sample)? {
        Some(list) => list.read(&sample)?,
        None => {
            // A row that was taken for a comment leaves a table that makes no sense.
            let columns = rows[sample.start].cells.len().saturating_sub(1);
            let mut layout = sample.layout().or_else(|error| {
                let mut top = table.records().take(2 * rows.len() + 8);
                top.try_for_each(|row| refuse_if_a_row(&sample, &row, columns)).and(Err(error))
            })?;
            long::note_resemblance(&sample, &mut layout.labels);
            (read_rows(&sample, &mut layout)?, layout.labels)
        }
    };
    grid.finish(labels, options.summaries)
}

/// Reads a table that has a row for each of the row player's strategies.
fn read_rows<'a>(sample: &Sample<'a>, layout: &mut Layout) -> Result<Grid<'a>, Error> {
    let table = sample.table;
    let (text, first, end) = (table.text, layout.first, layout.end);
    refuse_if_too_large(&text[layout.start..], end - first)?;
    let body = table.rows().filter(|row| row.offset >= layout.start);
    let notation = Notation::find(sample, body, first, &mut layout.labels)?;
    let mut grid = Grid::new(text, end - first, notation);
    let mut row_labels = Vec::new();
    for row in table.records() {
        table.check_quotes(&row)?;
        if row.is_comment {
            // Among bare numbers, only a header can hide so: `# of troops,1,2`.
            let may_head = row.offset < layout.start
                && layout.labels.columns.is_none()
                && row.width == end
                && !table.is_spaced()
                && row.cell(0).contains(char::is_alphabetic);
            if layout.label.is_some() || may_head {
                refuse_if_a_row(sample, &row, end - first - usize::from(layout.label.is_none()))?;
            }
            layout.labels.skip(SkippedKind::Comment, table.line(&row).trim());
            continue;
        } else if row.offset < layout.start {
            continue;
        }
        let margin = layout.left..layout.label.unwrap_or(first);
        let outside = 0..if row.offset < layout.sampled { 0 } else { layout.left };
        let stray = outside.chain(margin).find(|&index| !row.cell(index).is_empty());
        let found = row.width.saturating_sub(stray.unwrap_or(first));
        let ragged = || Problem::Ragged { found, expected: end - first };
        if row.width > end || stray.is_some() {
            return Err(row.place(None).fail(text, ragged()));
        }
        row_labels.extend(layout.label.map(|index| row.cell(index).to_owned()));
        for index in first..end {
            let place = row.place(Some(index));
            match row.cells.get(index) {
                None => grid.push_absent(row.place(None), ragged())?,
                Some(cell)
                    if index > first
                        && ends_thousands(
                            cell,
                            notation.is_accounting.then(|| row.cell(index - 1)),
                        ) =>
                {
                    split_number(table, row.cell(index - 1), cell)
                        .map_or(Ok(()), |problem| Err(place.fail(text, problem)))?;
                    grid.push(cell, place)?;
                }
                Some(cell) => grid.push(cell, place)?,
            }
        }
    }
    layout.labels.rows = layout.label.map(|_| row_labels);
    Ok(grid)
}

/// `# 1 seed,6,2,5` may be a comment, or a row.
fn refuse_if_a_row(sample: &Sample, comment: &Record, columns: usize) -> Result<(), Error> {
    let start = comment.width.saturating_sub(columns).max(1);
    let cells = || comment.from(start);
    let is_gap = |cell| cell::is_blank(cell) || cell::is_placeholder(cell);
    let is_row = comment.is_comment
        && sample.table.options.comments.is_none()
        && comment.cells.len() > columns
        && cells().any(|cell| sample.is_payoff(cell))
        && cells().all(|cell| sample.is_payoff(cell) || is_gap(cell));
    let problem = || Problem::AmbiguousComment(excerpt(sample.table.line(comment).trim()));
    if is_row { Err(sample.fail(comment, None, problem())) } else { Ok(()) }
}

/// Counts the rows, without reading them, if the text is long enough to hold too many payoffs.
fn refuse_if_too_large(body: &str, columns: usize) -> Result<(), Error> {
    if body.len() < 2 * Game::MAX_PAYOFFS {
        return Ok(());
    }
    let end = if body.contains('\n') { '\n' } else { '\r' };
    let lines = body.split(end).filter(|line| line.bytes().any(|byte| byte.is_ascii_digit()));
    Game::check_shape(lines.count().max(1), columns)
}

/// Whether a cell like `000` or `050.25` looks like the rest of `1,000` or `1 050.25`. In accounts,
/// so does any `200` whose cell `before` is `$1`.
fn ends_thousands(cell: &str, before: Option<&str>) -> bool {
    (cell.starts_with('0') || before.is_some_and(cell::has_currency) && !cell::has_currency(cell))
        && cell.bytes().take_while(u8::is_ascii_digit).count() == 3
}

/// The doubt about such a cell, if the delimiter is a guess and also sets off thousands.
fn split_number(table: &DelimitedText, before: &str, cell: &str) -> Option<Problem> {
    match table.delimiter {
        _ if table.options.delimiter.is_some() => None,
        Delimiter::Comma => Some(Problem::SplitNumber(excerpt(cell))),
        _ if table.is_spaced() && !before.starts_with('0') => {
            Some(Problem::AmbiguousSpace(excerpt(&format!("{before} {cell}"))))
        }
        _ => None,
    }
}
