//! Where a table's title, its header of words and its rows of payoffs stand, and how wide it is.

use std::collections::HashMap;

use base::words::joined;
use cells::{Delimiter, Row, Table};

use super::{Labels, Problem, ReadOptions, SkippedKind, cell, excerpt};
use crate::Error;

/// The parts of a table. Indices count cells from 0.
pub(super) struct Layout<'a> {
    pub(super) options: &'a ReadOptions,
    pub(super) delimiter: Delimiter,
    pub(super) is_paired: bool,
    /// The rows above the header.
    pub(super) title: Vec<Row<'a>>,
    pub(super) header: Option<Row<'a>>,
    /// The rows below it. There is at least one.
    pub(super) body: &'a [Row<'a>],
    /// The index of the first column that is part of the table.
    pub(super) left: usize,
    /// The index past its last column.
    pub(super) width: usize,
    pub(super) labels: Labels,
}

impl<'a> Layout<'a> {
    pub(super) fn find(
        table: &Table,
        rows: &'a [Row<'a>],
        options: &'a ReadOptions,
    ) -> Result<Self, Error> {
        let mut layout = Self {
            options,
            delimiter: table.delimiter,
            is_paired: cell::are_paired(rows.iter().flat_map(|row| row.from(1)), options),
            title: Vec::new(),
            header: None,
            body: rows,
            left: 0,
            width: 0,
            labels: Labels::default(),
        };
        let found = layout.find_body().and_then(|()| layout.find_header(rows));
        // A row that was taken for a comment leaves a table that makes no sense, so this comes first.
        for (line, row) in table.comments() {
            if options.comments.is_none() && layout.would_fit(row) {
                return Err(Problem::AmbiguousComment(excerpt(line)).at(row.line, None));
            }
            layout.labels.skip(SkippedKind::Comment, line);
        }
        found.map(|()| layout)
    }

    pub(super) fn is_payoff(&self, cell: &str) -> bool {
        cell::is_payoff(cell, self.is_paired)
    }

    pub(super) fn is_word(&self, cell: &str) -> bool {
        cell::is_word(cell, self.is_paired)
    }

    pub(super) fn column(&self, index: usize) -> impl Iterator<Item = &'a str> + Clone + use<'a> {
        self.body.iter().map(move |row| row.cell(index))
    }

    /// What the header has above a column. R leaves out the corner.
    pub(super) fn heading(&self, index: usize) -> &'a str {
        let Some(header) = self.header else { return "" };
        let is_short = header.width + 1 == self.width;
        index.checked_sub(is_short.into()).map_or("", |index| header.cell(index))
    }

    /// The labels, with the title.
    pub(super) fn titled(&self) -> Labels {
        let gap = if self.delimiter.is_spaces() { " " } else { ", " };
        let line = |row: &Row| joined(row.from(0).filter(|cell| !cell.is_empty()), gap);
        let mut labels = self.labels.clone();
        labels.title = (!self.title.is_empty()).then(|| joined(self.title.iter().map(line), " / "));
        labels
    }

    /// Whether the row holds words, and no payoffs.
    fn is_text(&self, row: &Row) -> bool {
        let label = usize::from(row.width > row.indent() + 1);
        !row.from(0).any(|cell| self.is_payoff(cell))
            && row.from(row.indent() + label).any(|cell| self.is_word(cell))
    }

    /// Whether a comment like `# 1 seed,6,2,5` would fit as a labelled row, or as the header.
    fn would_fit(&self, comment: Row) -> bool {
        let last = self.body.last().copied().unwrap_or(comment);
        let count = last.from(1).rev().take_while(|cell| !self.is_word(cell)).count();
        let cells = comment.from(comment.length.saturating_sub(count).max(1));
        let is_labelled = self.is_word(last.cell(self.left)) && comment.length > count;
        let is_above = self.header.is_none() && self.body.iter().all(|row| row.line > comment.line);
        let has_name = comment.cell(0).contains(char::is_alphabetic) && !self.delimiter.is_spaces();
        (is_labelled || is_above && has_name && comment.width == self.width)
            && cells.clone().any(|cell| self.is_payoff(cell))
            && cells.clone().all(|cell| !self.is_word(cell))
    }

    /// The body starts at the first row with payoffs.
    fn find_body(&mut self) -> Result<(), Error> {
        let (rows, is_spaced) = (self.body, self.delimiter.is_spaces());
        let Some(last) = rows.iter().rfind(|row| !self.is_text(row)) else {
            let (row, end) = rows.last().map(|row| (row, row.width - 1)).ok_or(Error::Empty)?;
            return Err(cell::diagnose(row.cell(end), false).at(row.line, Some(end)));
        };
        if let Some(row) = rows.iter().find(|row| is_spaced && row.width == 2 && row.cell(1) == "*")
        {
            return Err(Problem::CommonFactor.at(row.line, None));
        }
        // A title like "Table 1" holds a number. It is no row of payoffs if it is of another length,
        // and either the header is still to come or the rows have no labels.
        let heads = |two: &[Row]| {
            self.is_text(&two[0]) && two[0].width + 1 >= last.width.max(3) && !self.is_text(&two[1])
        };
        let is_title = |(k, row): (usize, &Row)| {
            let is_prose = is_spaced && row.from(1).any(|cell| self.is_word(cell));
            let is_odd = self.is_payoff(last.cell(0)) && (row.width < last.width || is_prose);
            let is_above = || rows[k + 1..].windows(2).take(4).any(heads);
            // A row that was typed with another delimiter is one cell that ends in its payoffs.
            let words = row.cell(0).rsplit([' ', '\t', ',', ';']).filter(|word| !word.is_empty());
            let is_uncut =
                words.take_while(|word| self.is_payoff(word)).count() + 1 >= last.width.max(3);
            let is_other = self.is_word(row.cell(0)) && row.width != last.width;
            !(is_uncut && row.width == 1)
                && (self.is_text(row) || is_other && (is_odd || is_above()))
        };
        let start = rows.iter().enumerate().position(|row| !is_title(row)).ok_or(Error::Empty)?;
        (self.title, self.body) = (rows[..start].to_vec(), &rows[start..]);
        self.left = self.body.iter().map(Row::indent).min().unwrap_or(0);
        self.width = commonest_width(self.body);
        Ok(())
    }

    /// Whether a row of words has a name for most of the columns, and is no banner, and no caption
    /// like `A =`.
    fn names_columns(&self, row: &Row) -> bool {
        let names = row.from(self.left).filter(|cell| !cell.is_empty()).count();
        let is_caption =
            self.delimiter.is_spaces() && row.cell(row.width - 1).ends_with([':', '=']);
        let columns = row.width.max(self.width) - self.left;
        let has_names = 2 * names >= columns && (names > 1 || row.width == self.width);
        has_names && self.is_text(row) && !is_caption && !is_banner(row)
    }

    /// Whether at least half of the rows are this wide, with any empty cells at their ends.
    fn agree_on(&self, width: usize) -> bool {
        let fitting = self.body.iter().filter(|row| (row.width..=row.length).contains(&width));
        width == self.width || 2 * fitting.count() >= self.body.len()
    }

    /// The header is the last row of words with an empty corner, or else the first that is as wide as
    /// the table, or else the one just above the body, if it lacks only its corner.
    fn find_header(&mut self, rows: &'a [Row<'a>]) -> Result<(), Error> {
        let (start, left, choice) = (self.title.len(), self.left, self.options.header);
        let mut named =
            (0..start).filter(|&k| self.names_columns(&rows[k]) && choice != Some(false));
        let mut full = named.clone().filter(|&k| self.agree_on(rows[k].width));
        let cornerless = named.clone().rfind(|&k| rows[k].indent() > left);
        let is_last = choice.is_some() || self.width == left + 1;
        let found = if is_last { full.next_back() } else { cornerless.or(full.next()) };
        let short = named.next_back().filter(|&k| {
            k + 1 == start && rows[k].width + 1 == self.width && rows[start].indent() == left
        });
        let Some(index) = found.or(short) else { return Ok(()) };
        let (header, top) = (rows[index], rows[index + 1]);
        self.width = if self.agree_on(header.width) { header.width } else { self.width };
        (self.header, self.body) = (Some(header), &rows[index + 1..]);
        self.title.truncate(index);
        // Words that repeat, or that stand under a header, may hold the places of a row's payoffs.
        let repeats = header.indent() == left && cell::repeated(header.from(left)).is_some();
        let is_wordy = |cell: &str| self.is_word(cell) && !cell.contains(char::is_numeric);
        let is_unfinished = top.width == self.width && top.from(left).all(is_wordy);
        let row = if is_unfinished { top } else { header };
        let problem = Problem::UnfinishedRow(excerpt(row.cell(left + 1)));
        let is_doubtful = choice.is_none() && (repeats || is_unfinished);
        if is_doubtful { Err(problem.at(row.line, Some(left + 1))) } else { Ok(()) }
    }
}

/// Whether the row has one name over every column, as a saved pivot table has.
pub(super) fn is_banner(row: &Row) -> bool {
    row.indent() > 0
        && row.width > 2
        && row.from(row.indent()).all(|cell| cell == row.cell(row.width - 1))
        && row.width > row.indent() + 1
}

/// The width of most rows. Of equally common ones, it is the one that most rows have empty cells up
/// to, and then the first.
fn commonest_width(rows: &[Row]) -> usize {
    let mut counts: HashMap<usize, usize> = HashMap::new();
    rows.iter().for_each(|row| *counts.entry(row.width).or_default() += 1);
    let padded = |width| {
        rows.iter().take(100).filter(|row| (row.width..=row.length).contains(&width)).count()
    };
    let widths = rows.iter().take(100).rev().map(|row| row.width);
    widths.max_by_key(|&width| (counts[&width], padded(width))).unwrap_or(0)
}
