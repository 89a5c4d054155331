//! Tables of text.
//!
//! Every cell is accounted for: as a payoff, a label, a title, or something that is skipped and
//! listed. A cell that fits none of those is refused, and so is a table that fits them in two ways.

use cells::number::CURRENCIES;
use cells::{Delimiter, Row, Table};

use super::grid::{Grid, Kind};
use super::layout::Layout;
use super::summary::names_summary;
use super::{LabelledGame, Problem, ReadOptions, cell, edges, excerpt, game, list};
use crate::{Error, Game};

pub(super) fn parse(text: &str, options: &ReadOptions) -> Result<LabelledGame, Error> {
    let ReadOptions { delimiter, decimal, comments, .. } = *options;
    let cutting = cells::Options { delimiter, decimal, has_no_comments: comments == Some(false) };
    // A text that is long enough to hold too many payoffs has them counted before it is cut.
    if text.len() >= 2 * Game::MAX_PAYOFFS {
        let lines = cells::lines(text).filter(|line| line.contains(|c: char| c.is_ascii_digit()));
        let (count, last) = lines.fold((0, ""), |(count, _), line| (count + 1, line));
        let last = Table::cut(last, cutting)?;
        let cells = last.rows().into_iter().flat_map(|row| row.from(0));
        Game::check_shape(count, cells.filter(|cell| cell::is_amount(cell)).count().max(1))?;
    }
    let table = Table::cut(text, cutting)?;
    let rows = table.rows();
    let mut layout = Layout::find(&table, &rows, options)?;
    edges::find_label_column(&mut layout);
    match list::keys(&layout)? {
        Some(keys) => list::read(&layout, keys),
        None => read(layout),
    }
}

/// Reads a table that has a row for each of the row player's strategies.
fn read(mut table: Layout) -> Result<LabelledGame, Error> {
    let first = table.left + usize::from(edges::has_labels(&mut table)?);
    let (Layout { body, left, width, .. }, mut labels) = (&table, table.titled());
    let (left, width) = (*left, *width);
    let expected = width.checked_sub(first).filter(|&count| count > 0).ok_or(Error::Empty)?;
    if let Some(header) = table.header {
        let found = header.width.saturating_sub(header.indent().max(left));
        if header.width != width && (header.width + 1 != width || found != expected) {
            let found = found - usize::from(header.indent() <= left && found > expected);
            return Err(Problem::LabelCount { found, expected }.at(header.line, None));
        } else if found > expected && expected > 1 && header.from(left).eq(table.column(left)) {
            // Every name has a row and a column, but each row is a cell short.
            return Err(Problem::EmptyDiagonal.at(body[0].line, None));
        }
        labels.columns = Some((first..width).map(|k| table.heading(k).to_owned()).collect());
    }
    labels.rows = (first > left).then(|| table.column(left).map(str::to_owned).collect());
    let ragged = |row: &Row| {
        Problem::Ragged { found: row.width.saturating_sub(first), expected }.at(row.line, None)
    };
    // A row may stop short only where a triangle, a blank diagonal or a summary row ends.
    let is_triangle =
        body.len() > 2 && body.windows(2).all(|two| two[0].length + 1 == two[1].length);
    let has_blank_diagonal = body.len() == expected && cell::is_blank(body[0].cell(first));
    for (index, row) in body.iter().enumerate() {
        check_thousands(&table, row, first)?;
        let is_last = index + 1 == body.len() && row.length + 1 == width;
        let may_stop =
            is_triangle || is_last && has_blank_diagonal || names_summary(row.cell(left));
        if row.width > width || row.length < width && !may_stop {
            return Err(ragged(row));
        }
    }
    let grid = Grid {
        shape: [body.len(), expected],
        text: &|[i, j]| body[i].cell(first + j),
        fail: &|[i, j], problem| match problem {
            Problem::EmptyCell if first + j >= body[i].length => ragged(&body[i]),
            problem => problem.at(body[i].line, Some(first + j)),
        },
        options: table.options,
        delimiter: table.delimiter,
        kind: Kind::Table,
    };
    game::read(&grid, labels)
}

/// Asks about a cell like `000` or `050.25`, which may be the rest of `1,000` or `1 050.25`. So may
/// `200` after `$1`.
fn check_thousands(table: &Layout, row: &Row, first: usize) -> Result<(), Error> {
    let is_comma = table.delimiter == Delimiter::Comma;
    let is_open = table.options.delimiter.is_none() && (is_comma || table.delimiter.is_spaces());
    let is_money = row.cell(first).contains(CURRENCIES);
    let is_split = |&k: &usize| {
        (is_money || row.cell(k).starts_with('0'))
            && row.cell(k).bytes().take_while(u8::is_ascii_digit).count() == 3
            && !row.cell(k).contains(CURRENCIES)
            && (is_comma || !row.cell(k - 1).starts_with('0'))
    };
    let Some(k) = (first + 1..row.width).take_while(|_| is_open).find(is_split) else {
        return Ok(());
    };
    let problem = match is_comma {
        true => Problem::SplitNumber(excerpt(row.cell(k))),
        false => Problem::AmbiguousSpace(excerpt(&[row.cell(k - 1), row.cell(k)].join(" "))),
    };
    Err(problem.at(row.line, Some(k)))
}
