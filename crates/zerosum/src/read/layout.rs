//! Where a table's title, labels and payoffs are. What could be read two ways is refused, or, where
//! one reading is much the likelier, noted.

use base::words::Setting;

use super::number::{is_missing, is_number};
use super::records::Record;
use super::{Delimiter, Labels, Problem, ReadOptions, excerpt};
use crate::Error;

/// Headings under which numbers are likelier to name the rows than to be payoffs.
const LABEL_HEADINGS: [&str; 12] = [
    "#",
    "id",
    "index",
    "no",
    "no.",
    "row",
    "rows",
    "name",
    "label",
    "strategy",
    "action",
    "unnamed: 0",
];

/// A note on a reading that may be wrong, and the setting that gives the other reading.
type Doubt = (&'static str, Setting);

const LABELS: Doubt =
    ("the first column was read as row labels; say so if it is payoffs", ("row_labels", "no"));
const PAYOFFS: Doubt =
    ("the first column was read as payoffs; say so if it is row labels", ("row_labels", "yes"));
const COUNTING_ROW: Doubt = (
    "the first row counts up, but was read as payoffs; say so if it is a header",
    ("header", "yes"),
);
const COUNTING_COLUMN: Doubt = (
    "the first column counts up, but was read as payoffs; say so if it is row labels",
    ("row_labels", "yes"),
);
pub(super) const DOUBTS: [Doubt; 4] = [LABELS, PAYOFFS, COUNTING_ROW, COUNTING_COLUMN];

/// The shape of a table. Indices count cells from 0.
pub(super) struct Layout {
    /// The rows above the payoffs.
    pub(super) skip: usize,
    /// The index of the row labels.
    pub(super) label: Option<usize>,
    /// The index of each row's first payoff.
    pub(super) first: usize,
    /// The index past each row's last payoff.
    pub(super) end: usize,
    /// The title, the column labels and the notes.
    pub(super) labels: Labels,
}

/// The top rows of a table, and what the user said about it.
pub(super) struct Sample<'a> {
    pub(super) text: &'a str,
    pub(super) rows: &'a [Record],
    pub(super) delimiter: Delimiter,
    pub(super) options: &'a ReadOptions,
}

fn is_word(cell: &str) -> bool {
    // Accountants' negatives, (2) and 2-, are not read, but must not pass for labels either.
    let bare = cell.trim_start_matches('(').trim_end_matches([')', '-']);
    let is_negative = (cell.starts_with('(') || cell.ends_with('-')) && !bare.contains(',');
    !(cell.is_empty() || is_number(if is_negative { bare } else { cell }) || is_missing(cell))
}

fn is_text(row: &Record) -> bool {
    row.from(0).all(|cell| cell.is_empty() || is_word(cell))
}

/// Whether there are at least `least` cells, and they count up from 0 or 1.
fn counts_up<'a>(cells: impl Iterator<Item = &'a str>, least: usize) -> bool {
    let numbers: Option<Vec<usize>> = cells.map(|cell| cell.parse().ok()).collect();
    numbers.is_some_and(|numbers| {
        numbers.len() >= least
            && numbers[0] <= 1
            && numbers.windows(2).all(|pair| pair[0].checked_add(1) == Some(pair[1]))
    })
}

fn column(rows: &[Record], index: usize) -> impl Iterator<Item = &str> {
    rows.iter().map(move |row| row.cell(index))
}

impl Sample<'_> {
    pub(super) fn layout(&self) -> Result<Layout, Error> {
        let start = self.first_with_numbers()?;
        let (mut above, mut body) = self.rows.split_at(start);
        // A table pasted into the middle of a sheet, or from Markdown, has empty columns before it.
        let indent = |row: &Record| row.from(0).take_while(|cell| cell.is_empty()).count();
        let left = body.iter().map(indent).min().unwrap_or(0);
        let mut labels = Labels::default();

        let mut header = None;
        if self.options.header != Some(false) {
            if let Some((last, title)) = above.split_last()
                && self.is_header(last, body, left, &mut labels.notes)?
            {
                (header, above) = (Some(last), title);
            } else if self.has_numeric_header(body, left, &mut labels.notes)? {
                (header, body) = (Some(&body[0]), &body[1..]);
            }
        }
        let top = body.first().ok_or(Error::Empty)?;
        let end = top.width;
        if body.iter().any(|row| row.width > end && row.width <= top.cells.len()) {
            return Err(top.fail(self.text, Some(end), Problem::EmptyCell));
        }
        if let (None, [.., words, bare]) = (header, above)
            && (words.width, bare.width) == (end, left + 1)
            && bare.cells.len() >= end.max(left + 2)
        {
            // A row with its label and no payoffs, between the header and the rest.
            return Err(bare.fail(self.text, Some(left + 1), Problem::EmptyCell));
        }
        let labelled = match self.options.row_labels {
            Some(labelled) => labelled,
            None => self.has_row_labels(header, body, left, &mut labels.notes)?,
        };
        let first = left + usize::from(labelled);
        let columns = end.checked_sub(first).filter(|&count| count > 0).ok_or(Error::Empty)?;

        if let Some(header) = header {
            // The corner above the row labels may be left out.
            let found = header.width.saturating_sub(left);
            if found != columns && header.width != end {
                let found = found - usize::from(labelled && found > 0);
                let problem = Problem::LabelCount { found, expected: columns };
                return Err(header.fail(self.text, None, problem));
            }
            labels.columns = Some(header.from(header.width - columns).map(str::to_owned).collect());
        }
        let gap = if self.delimiter == Delimiter::Space { " " } else { ", " };
        let line = |row: &Record| {
            row.from(0).filter(|cell| !cell.is_empty()).collect::<Vec<_>>().join(gap)
        };
        let title: Vec<String> = above.iter().map(line).collect();
        labels.title = (!title.is_empty()).then(|| title.join(" / "));
        let skip = self.rows.len() - body.len();
        Ok(Layout { skip, label: labelled.then_some(left), first, end, labels })
    }

    /// The first row that holds numbers and is no title.
    fn first_with_numbers(&self) -> Result<usize, Error> {
        let Some(model) = self.rows.iter().rfind(|row| !is_text(row)) else {
            let last = self.rows.last().ok_or(Error::Empty)?;
            let problem = Problem::NotANumber(excerpt(last.cell(last.width - 1)));
            return Err(last.fail(self.text, Some(last.width - 1), problem));
        };
        // A title like "Table 1" holds a number. It cannot be a row of payoffs if it is of another
        // length, and either the rows have no labels or their header is still to come.
        let is_title = |index: usize| {
            let (row, below) = (&self.rows[index], &self.rows[index + 1..]);
            let is_header = |row: &Record| is_text(row) && row.width + 1 >= model.width.max(3);
            let above_header = below.iter().take(4).zip(1..).any(|(row, next)| {
                is_header(row) && below.get(next).is_some_and(|row| !is_text(row))
            });
            let is_prose = row.from(0).filter(|cell| is_word(cell)).count() > 1
                && self.delimiter == Delimiter::Space;
            is_word(row.cell(0))
                && row.width != model.width
                && (above_header
                    || is_number(model.cell(0)) && (row.width < model.width || is_prose))
        };
        let found = (0..self.rows.len()).find(|&k| !is_text(&self.rows[k]) && !is_title(k));
        found.ok_or(Error::Empty)
    }

    /// Whether a row of words just above the numbers labels the columns, rather than being a title.
    fn is_header(
        &self,
        words: &Record,
        body: &[Record],
        left: usize,
        notes: &mut Vec<String>,
    ) -> Result<bool, Error> {
        let (top, has_several) = (&body[0], words.width > left + 1);
        if has_several && words.cells.len() == top.cells.len() && words.width > top.width {
            return Err(top.fail(self.text, Some(top.width), Problem::EmptyCell));
        }
        if !has_several || words.width + 1 != top.width {
            return Ok(words.width == top.width);
        }
        // Only row labels explain a header that is one cell short.
        if let Some(labelled) = self.options.row_labels {
            return Ok(labelled);
        }
        let (corner, indexed) = (top.cell(left), counts_up(column(body, left), 2));
        if is_word(corner) {
            Ok(true)
        } else if indexed {
            notes.push(LABELS.0.into());
            Ok(true)
        } else if self.delimiter == Delimiter::Space {
            notes.push(PAYOFFS.0.into());
            Ok(false)
        } else {
            Err(top.fail(self.text, Some(left), Problem::AmbiguousRowLabels(excerpt(corner))))
        }
    }

    /// Whether the first row with numbers labels the columns.
    fn has_numeric_header(
        &self,
        rows: &[Record],
        left: usize,
        notes: &mut Vec<String>,
    ) -> Result<bool, Error> {
        if let Some(header) = self.options.header {
            return Ok(header);
        }
        let (top, body) = (&rows[0], &rows[1..]);
        let Some(next) = body.first() else { return Ok(false) };
        let corner = top.cell(left);
        let indexed = counts_up(column(body, left), 2);
        let labelled = self.options.row_labels.unwrap_or_else(|| column(body, left).all(is_word));
        let ambiguous = || Err(top.fail(self.text, Some(left), Problem::AmbiguousHeader));
        if corner.is_empty() {
            let certain = labelled || indexed && counts_up(top.from(left + 1), 2);
            return if certain { Ok(true) } else { ambiguous() };
        }
        if top.width + 1 == next.width && (labelled || indexed) && counts_up(top.from(left), 2) {
            return Ok(true);
        }
        if is_word(corner) && (corner.contains('\\') || is_label_heading(corner)) {
            return ambiguous();
        }
        let skip = usize::from(is_word(corner));
        if counts_up(top.from(left + skip), 3 - skip) {
            notes.push(COUNTING_ROW.0.into());
        }
        Ok(false)
    }

    fn has_row_labels(
        &self,
        header: Option<&Record>,
        body: &[Record],
        left: usize,
        notes: &mut Vec<String>,
    ) -> Result<bool, Error> {
        let fail = |row: &Record, problem: fn(String) -> Problem| {
            Err(row.fail(self.text, Some(left), problem(excerpt(row.cell(left)))))
        };
        let top = &body[0];
        let corner = header.map(|row| if row.width < top.width { "" } else { row.cell(left) });
        // A row of words alone is a stray line, which the reading of the payoffs will name.
        let rows = || body.iter().filter(|row| !is_text(row));
        let word = rows().find(|row| is_word(row.cell(left)));
        if corner == Some("") || word.is_some() && !rows().any(|row| is_number(row.cell(left))) {
            let repeated = body.len() > 1 && column(body, left).all(|cell| cell == top.cell(left));
            let split = repeated && self.delimiter == Delimiter::Space;
            return if split { fail(top, Problem::SplitLabel) } else { Ok(true) };
        }
        if let Some(row) = word {
            return fail(row, Problem::AmbiguousRowLabels);
        }
        if top.width == left + 1 {
            return Ok(false);
        }
        if let Some(corner) = corner
            && (is_label_heading(corner)
                || corner.contains('\\')
                || counts_up(column(body, left), 3))
        {
            return fail(top, Problem::AmbiguousRowLabels);
        }
        if counts_up(column(body, left), if corner.is_some() { 2 } else { 3 }) {
            notes.push(COUNTING_COLUMN.0.into());
        }
        Ok(false)
    }
}

fn is_label_heading(cell: &str) -> bool {
    LABEL_HEADINGS.iter().any(|heading| heading.eq_ignore_ascii_case(cell))
}
