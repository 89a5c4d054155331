//! Where a table's title, labels and payoffs are.

use base::words::joined;

use super::aligned::has_wide_gap;
use super::cell::{self, Pair};
use super::names::{are_in_order, counts_up, is_heading, is_odd_one_out, is_strategy, repeats};
use super::records::{DelimitedText, Record};
use crate::Error;
use crate::read::note::Note;
use crate::read::{Decimal, Delimiter, Labels, Problem, SkippedKind, excerpt};

/// The shape of a table. Indices count cells from 0.
pub(super) struct Layout {
    /// Where the first row of payoffs starts in the text.
    pub(super) start: usize,
    /// Where the rows start whose cells before `left` have yet to be checked.
    pub(super) sampled: usize,
    /// The index of the table's first column.
    pub(super) left: usize,
    /// The index of the row labels.
    pub(super) label: Option<usize>,
    /// The index of each row's first payoff.
    pub(super) first: usize,
    /// The index past each row's last payoff.
    pub(super) end: usize,
    /// Everything but the row labels.
    pub(super) labels: Labels,
}

/// The top rows of a table.
pub(super) struct Sample<'a> {
    pub(super) table: &'a DelimitedText<'a>,
    pub(super) rows: &'a [Record],
    /// The index of the first row that holds numbers and is no title.
    pub(super) start: usize,
    pub(super) is_paired: bool,
}

/// The rows from the first with numbers on, and the column that they start in.
#[derive(Clone, Copy)]
struct Body<'a> {
    rows: &'a [Record],
    left: usize,
}

impl<'a> Body<'a> {
    fn top(self) -> &'a Record {
        &self.rows[0]
    }

    fn below_top(self) -> Self {
        Self { rows: &self.rows[1..], ..self }
    }

    fn first_column(self) -> impl Iterator<Item = &'a str> + Clone {
        self.rows.iter().map(move |row| row.cell(self.left))
    }
}

impl<'a> Sample<'a> {
    pub(super) fn new(table: &'a DelimitedText<'a>, rows: &'a [Record]) -> Result<Self, Error> {
        rows.iter().try_for_each(|row| table.check_quotes(row))?;
        let is_paired =
            table.options.pairs.unwrap_or_else(|| is_paired(rows, table.options.decimal));
        let sample = Self { table, rows, start: 0, is_paired };
        let is_factor = |line: &str| {
            line.trim_end().strip_suffix(" *").is_some_and(|rest| cell::is_amount(rest.trim()))
        };
        if let Some(row) = rows.iter().find(|row| table.is_spaced() && is_factor(table.line(row))) {
            return Err(sample.fail(row, None, Problem::CommonFactor));
        }
        Ok(Self { start: sample.first_with_numbers()?, ..sample })
    }

    pub(super) fn fail(&self, row: &Record, index: Option<usize>, problem: Problem) -> Error {
        row.place(index).fail(self.table.text, problem)
    }

    pub(super) fn is_payoff(&self, cell: &str) -> bool {
        if self.is_paired { cell::pair(cell).is_some() } else { cell::is_amount(cell) }
    }

    pub(super) fn is_word(&self, cell: &str) -> bool {
        !(cell.is_empty()
            || cell::is_dash(cell)
            || cell::is_placeholder(cell)
            || self.is_payoff(cell))
    }

    /// Whether the row holds words, and neither a payoff nor anything that stands in for one.
    pub(super) fn is_text(&self, row: &Record) -> bool {
        let filled = row.from(row.indent());
        let is_all_zeros =
            row.width > row.indent() + 1 && filled.clone().skip(1).all(cell::is_dash);
        let is_text = |cell: &str| cell.is_empty() || cell::is_dash(cell) || self.is_word(cell);
        !is_all_zeros && filled.clone().all(is_text)
    }

    fn first_with_numbers(&self) -> Result<usize, Error> {
        let Some(model) = self.rows.iter().rfind(|row| !self.is_text(row)) else {
            return Err(self.without_numbers());
        };
        // A title like "Table 1" holds a number. It cannot be a row of payoffs if it is of another
        // length, and either the rows have no labels or their header is still to come.
        let is_title = |index: usize| {
            let (row, below) = (&self.rows[index], &self.rows[index + 1..]);
            let is_header = |row| self.is_text(row) && row.width + 1 >= model.width.max(3);
            let above_header = below.iter().take(4).zip(1..).any(|(row, next)| {
                is_header(row) && below.get(next).is_some_and(|row| !self.is_text(row))
            });
            let is_prose =
                row.from(0).filter(|cell| self.is_word(cell)).count() > 1 && self.table.is_spaced();
            self.is_word(row.cell(0))
                && row.width != model.width
                && (above_header
                    || self.is_payoff(model.cell(0)) && (row.width < model.width || is_prose))
        };
        let found = (0..self.rows.len()).find(|&k| !self.is_text(&self.rows[k]) && !is_title(k));
        found.ok_or(Error::Empty)
    }

    /// Why a table seems to have no numbers.
    fn without_numbers(&self) -> Error {
        let has_payoff = |row: &Record| row.is_comment && row.from(1).any(cell::is_payoff);
        let comment = self.table.records().take(self.rows.len() + 8).find(has_payoff);
        match (comment.filter(|_| self.table.options.comments.is_none()), self.rows.last()) {
            (Some(row), _) => {
                let line = excerpt(self.table.line(&row).trim());
                self.fail(&row, None, Problem::AmbiguousComment(line))
            }
            (None, Some(row)) => {
                let last = row.width - 1;
                self.fail(row, Some(last), Problem::NotANumber(excerpt(row.cell(last))))
            }
            (None, None) => Error::Empty,
        }
    }

    /// The rows above a table, as its title.
    pub(super) fn title(&self, above: &[Record]) -> Option<String> {
        let gap = if self.table.is_spaced() { " " } else { ", " };
        let line = |row: &Record| joined(row.from(0).filter(|cell| !cell.is_empty()), gap);
        (!above.is_empty()).then(|| joined(above.iter().map(line), " / "))
    }

    pub(super) fn layout(&self) -> Result<Layout, Error> {
        let mut labels = Labels::default();
        let index_name = self.index_name();
        let (mut above, rows) = self.rows.split_at(index_name.map_or(self.start, |k| k + 1));
        let mut body = self.body(rows, &mut labels);
        let mut header = None;
        if let (Some(_), [title @ .., names, name]) = (index_name, above) {
            labels.skip(SkippedKind::Name, name.cell(0));
            (header, above) = (Some(names), title);
        } else if let Some((words, title)) = above.split_last()
            && self.is_header(words, title.last(), body, &mut labels)?
        {
            (header, above) = (Some(words), title);
        } else if self.has_numeric_header(body, &mut labels)? {
            (header, body) = (Some(body.top()), body.below_top());
        }
        let (top, left) = (body.rows.first().ok_or(Error::Empty)?, body.left);
        let end = top.width;
        if body.rows.iter().any(|row| row.width > end && row.width <= top.cells.len()) {
            return Err(self.fail(top, Some(end), Problem::EmptyCell));
        }
        if let (None, [.., words, bare]) = (header, above)
            && (words.width.abs_diff(end) <= 1, bare.width) == (true, left + 1)
            && (bare.cells.len() >= end.max(left + 2)
                || self.table.line(words).starts_with([' ', '\t']) && self.is_word(top.cell(left)))
        {
            // A row with its label and no payoffs, between the header and the rest.
            return Err(self.fail(bare, Some(left + 1), Problem::EmptyCell));
        }
        if let (None, [.., words, name], None) = (header, above, self.table.options.row_labels)
            && (words.width + 1 >= end && name.width == 1)
            && are_in_order(body.first_column())
        {
            // Such a print, once its spaces are lost, looks like a title of two lines.
            return Err(self.fail(
                top,
                Some(left),
                Problem::AmbiguousRowLabels(excerpt(top.cell(left))),
            ));
        }
        let is_labelled = match self.table.options.row_labels {
            Some(is_labelled) => is_labelled,
            None => index_name.is_some() || self.has_row_labels(header, body, &mut labels)?,
        };
        let first = left + usize::from(is_labelled);
        let columns = end.checked_sub(first).filter(|&count| count > 0).ok_or(Error::Empty)?;
        labels.columns = header.map(|row| self.column_labels(row, body, columns)).transpose()?;

        labels.title = self.title(above);
        let last = self.rows.last().map_or(0, |row| row.offset + 1);
        let sampled = if self.is_numbered(rows) { usize::MAX } else { last };
        let label = is_labelled.then_some(left);
        Ok(Layout { start: top.offset, sampled, left, label, first, end, labels })
    }

    /// Leaves out the empty columns before a table in the middle of a sheet, or in Markdown, and a
    /// column that holds only the row player's name.
    fn body(&self, rows: &'a [Record], labels: &mut Labels) -> Body<'a> {
        let left = rows.iter().map(Record::indent).min().unwrap_or(0);
        if self.is_numbered(rows) {
            labels.skip(SkippedKind::Name, "the rows' numbers");
            return Body { rows, left: 1 };
        }
        let mut filled = rows.iter().filter(|row| row.indent() == left);
        let has_second_corner = |row: &Record| row.indent() > left + 1;
        if let (Some(row), None) = (filled.next(), filled.next())
            && self.is_word(row.cell(left))
            && self.rows.iter().any(has_second_corner)
            && rows.iter().any(|row| row.indent() == left + 1)
        {
            labels.skip(SkippedKind::Name, row.cell(left));
            return Body { rows, left: left + 1 };
        }
        Body { rows, left }
    }

    /// Whether a program has numbered rows that have labels of their own.
    fn is_numbered(&self, rows: &[Record]) -> bool {
        let Some(header) = self.rows[..self.start].last() else { return false };
        let Some(corner) = (header.width + 1).checked_sub(rows[0].width) else { return false };
        let names = [0, 1, 2].map(|k| header.cell(corner + k));
        let has_labels = rows.iter().all(|row| self.is_word(row.cell(1)))
            || is_heading(names[0], names[1])
            || self.is_word(names[0]) && is_odd_one_out(names);
        header.indent() == corner && counts_up(rows.iter().map(|row| row.cell(0)), 2) && has_labels
    }

    /// The row on which pandas prints the name of the index, between the header and the payoffs.
    fn index_name(&self) -> Option<usize> {
        let line = |row| self.table.line(row);
        let length = |text: &str| text.chars().count();
        (self.start.max(2) - 1..=self.start + 1).find(|&k| {
            let Some([header, name, top]) = self.rows.get(k - 1..=k + 1) else { return false };
            let right = length(line(top).trim_end());
            // Any other line of one word may be a row that lacks its payoffs.
            let is_sure = length(line(name)) == right
                || !line(header).starts_with(char::is_whitespace)
                || cell::is_amount(top.cell(0));
            let is_printed = self.table.is_spaced()
                && (has_wide_gap(line(header)) && length(line(header).trim_end()) == right)
                && is_sure;
            // A saved pivot table has the name of its values over every column.
            let is_saved = self.rows[..k - 1].last().is_some_and(|values| {
                (values.indent(), values.width, header.width) == (1, top.width, top.width)
                    && values.from(2).all(|cell| cell == values.cell(1))
            });
            self.table.options.header != Some(false)
                && (name.width == 1 && self.is_text(name) && !self.is_text(top))
                && (is_printed || is_saved)
        })
    }

    /// Whether a row of words just above the numbers labels the columns, rather than being a title.
    fn is_header(
        &self,
        words: &Record,
        higher: Option<&Record>,
        body: Body,
        labels: &mut Labels,
    ) -> Result<bool, Error> {
        let (top, left, options) = (body.top(), body.left, self.table.options);
        if words.width == top.width && options.header != Some(true) {
            self.refuse_if_unfinished(words, higher, left)?;
        }
        // Julia and MATLAB print a matrix under such a line.
        let is_caption = self.table.line(words).trim_end().ends_with([':', '=']);
        if options.header == Some(false) || is_caption && self.table.is_spaced() {
            return Ok(false);
        }
        let has_several = words.width > words.indent().max(left) + 1;
        if has_several && words.cells.len() == top.cells.len() && words.width > top.width {
            return Err(self.fail(top, Some(top.width), Problem::EmptyCell));
        }
        if words.width == top.width || has_several && words.indent() > left {
            return Ok(true);
        }
        if !has_several || words.width + 1 != top.width {
            return Ok(false);
        }
        // Only row labels explain a header that is one cell short.
        let corner = top.cell(left);
        if let Some(is_labelled) = options.row_labels {
            Ok(is_labelled)
        } else if self.is_word(corner) {
            Ok(true)
        } else if counts_up(body.first_column(), 2) {
            labels.note([Note::MayBePayoffs]);
            Ok(true)
        } else if self.table.is_spaced() {
            labels.note([Note::MayBeLabels]);
            Ok(false)
        } else {
            Err(self.fail(top, Some(left), Problem::AmbiguousRowLabels(excerpt(corner))))
        }
    }

    /// Words that repeat, or that stand under a header, may hold the places of a row's payoffs.
    fn refuse_if_unfinished(
        &self,
        words: &Record,
        higher: Option<&Record>,
        left: usize,
    ) -> Result<(), Error> {
        let repeats = repeats(words.from(left));
        let is_under_header = higher.is_some_and(|row| {
            let is_full = row.width > left + 2 && !row.from(left + 1).any(str::is_empty);
            is_full && row.width == words.width && (row.indent() > left || !self.table.is_spaced())
        });
        if words.indent() == left && words.width > left + 1 && (repeats || is_under_header) {
            let problem = Problem::UnfinishedRow(excerpt(words.cell(left + 1)));
            return Err(self.fail(words, Some(left + 1), problem));
        }
        Ok(())
    }

    /// Whether the first row with numbers labels the columns.
    fn has_numeric_header(&self, body: Body, labels: &mut Labels) -> Result<bool, Error> {
        let options = self.table.options;
        if let Some(header) = options.header {
            return Ok(header);
        }
        let (top, below, left) = (body.top(), body.below_top(), body.left);
        let Some(next) = below.rows.first() else { return Ok(false) };
        let (corner, names, side) = (top.cell(left), top.from(left + 1), below.first_column());
        let has_words = side.clone().all(|cell| self.is_word(cell));
        let is_labelled = options.row_labels.unwrap_or(has_words);
        let is_side_in_order = are_in_order(side.clone());
        let both_in_order = is_side_in_order && are_in_order(names.clone());
        // With a header, the game would still leave each player a choice.
        let is_roomy = below.rows.len() > 1 && top.width > left + 2;
        let is_ambiguous = if corner.is_empty() {
            if is_labelled || both_in_order {
                return Ok(true);
            }
            let has_blank_diagonal = next.cell(left + 1).is_empty() && top.width > left + 2;
            !has_blank_diagonal
        } else if self.is_word(corner) {
            let has_numbers = side.clone().any(cell::is_amount) && !cell::is_blank(corner);
            let is_typo = corner.contains(|c: char| c.is_ascii_digit());
            if is_roomy && both_in_order && !is_typo && options.row_labels != Some(false) {
                return Ok(true);
            }
            let has_header = are_in_order(names.clone().filter(|name| !self.is_word(name)));
            is_heading(corner, next.cell(left))
                || is_roomy && has_numbers
                || is_roomy && has_header && !is_strategy(corner, next.cell(left))
        } else if top.width + 1 == next.width && (is_labelled || is_side_in_order) {
            let is_in_order = are_in_order(top.from(left));
            if is_labelled && is_in_order || counts_up(side, 2) && counts_up(top.from(left), 2) {
                return Ok(true);
            }
            is_labelled || is_in_order
        } else {
            is_labelled && (both_in_order && names.clone().eq(side) || has_words && is_roomy)
        };
        // Markdown must have a row above its rule, whether or not that is a header.
        let is_ruled = self.table.delimiter == Delimiter::Pipe
            && self.table.text[top.offset..next.offset].contains("--");
        if is_ambiguous || is_ruled && below.rows.len() > 1 {
            return Err(self.fail(top, Some(left), Problem::AmbiguousHeader));
        }
        let skip = usize::from(self.is_word(corner));
        if counts_up(top.from(left + skip), 3 - skip) || both_in_order && names.count() > 2 {
            labels.note([Note::RowCountsUp]);
        }
        Ok(false)
    }

    fn has_row_labels(
        &self,
        header: Option<&Record>,
        body: Body,
        labels: &mut Labels,
    ) -> Result<bool, Error> {
        let (top, left, side) = (body.top(), body.left, body.first_column());
        let fail = |row: &Record, problem: fn(String) -> Problem| {
            Err(self.fail(row, Some(left), problem(excerpt(row.cell(left)))))
        };
        let corner = header.map(|row| if row.width < top.width { "" } else { row.cell(left) });
        // A row of words alone is a stray line, which the reading of the payoffs will name.
        let rows = || body.rows.iter().filter(|row| !self.is_text(row));
        let word = rows().find(|row| self.is_word(row.cell(left)));
        let has_payoff = rows().any(|row| self.is_payoff(row.cell(left)));
        // What has digits and no letters may be a number in a form that is not known.
        let is_figure =
            |cell: &str| cell.contains(char::is_numeric) && !cell.contains(char::is_alphabetic);
        if header.is_none() && word.is_some() && side.clone().all(is_figure) {
            return fail(top, Problem::AmbiguousRowLabels);
        }
        if corner == Some("") || word.is_some() && !has_payoff {
            let repeats = body.rows.len() > 1 && side.clone().all(|cell| cell == top.cell(left));
            let is_split = repeats && self.table.delimiter == Delimiter::Space;
            return if is_split { fail(top, Problem::SplitLabel) } else { Ok(true) };
        }
        if let Some(row) = word {
            return fail(row, Problem::AmbiguousRowLabels);
        }
        if top.width == left + 1 {
            return Ok(false);
        }
        // (1), (2), (3) number the rows as often as they are losses.
        if counts_up(side.clone().map(|cell| cell::loss(cell).unwrap_or("")), 2) {
            return fail(top, Problem::AmbiguousRowLabels);
        }
        if let (Some(header), Some(corner)) = (header, corner) {
            let is_in_order = are_in_order(side.clone());
            let has_numbers = header.from(left + 1).all(cell::is_amount);
            if self.is_word(corner) && is_in_order && are_in_order(header.from(left + 1)) {
                return Ok(true);
            }
            let may_head = self.is_word(corner) && !is_strategy(corner, header.cell(left + 1));
            let is_like_payoffs = [left, left + 1].iter().all(|&k| top.cell(k).ends_with('%'));
            let is_roomy = top.width > left + 2;
            let is_odd_one = is_odd_one_out([0, 1, 2].map(|k| header.cell(left + k)));
            if is_heading(corner, header.cell(left + 1))
                || may_head && (is_odd_one || has_numbers || counts_up(side.clone(), 3))
                || may_head && is_in_order && is_roomy && !is_like_payoffs
            {
                return fail(top, Problem::AmbiguousRowLabels);
            }
        }
        if counts_up(side, if corner.is_some() { 2 } else { 3 }) {
            labels.note([Note::ColumnCountsUp]);
        }
        Ok(false)
    }

    /// The corner above the row labels may be left out.
    fn column_labels(
        &self,
        header: &Record,
        body: Body,
        columns: usize,
    ) -> Result<Vec<String>, Error> {
        let (end, left) = (body.top().width, body.left);
        let found = header.width.saturating_sub(header.indent().max(left));
        let has_corner = header.width == end && header.indent() <= left + 1;
        if !has_corner && (found != columns || header.width > end) {
            let found = found - usize::from(header.indent() <= left && found > columns);
            return Err(self.fail(header, None, Problem::LabelCount { found, expected: columns }));
        }
        if end > left + 2 && header.width == end && header.from(left).eq(body.first_column()) {
            // Every name has a row and a column, but each row is a cell short.
            return Err(self.fail(body.top(), None, Problem::EmptyDiagonal));
        }
        Ok(header.from(header.width - columns).map(str::to_owned).collect())
    }
}

/// Whether most of the cells beyond the first column are pairs, and some can be nothing else.
fn is_paired(rows: &[Record], mark: Option<Decimal>) -> bool {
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
